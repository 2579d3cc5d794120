import { Button, List } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { gql, request } from "../api/client";
import { ASSET_REF, MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { AssetLink } from "../catalog/assets";
import { useParam } from "../shell/useParam";
import { downloadCsv } from "../ui/download";
import { count } from "../ui/format";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Empty, Failure, Notice, Paged } from "../ui/states";
import { Detail } from "../ui/text";
import { ColumnSelect } from "./ColumnSelect";

const IMPACT = gql(
  `query Impact($fqn: String!, $after: String) {
  impact(fqn: $fqn) {
    blindSpots { source reason datasets }
    affected(after: $after) {
      nodes { effect distance owners asset { ...AssetRef } path { name ... on Column { dataset { name } } } }
      totalCount pageInfo { ...More }
    }
  }
}`,
  ASSET_REF,
  MORE,
);
const CSV = gql(`query ImpactCsv($fqn: String!) { impact(fqn: $fqn) { csv } }`);

const EFFECTS = { VALUES: "Takes its values", ROWS: "Rows depend on it", READS: "Reads it" };

export function ImpactTab({ fqn }: { fqn: string }) {
  const [column] = useParam("column");
  const subject = { fqn: column || fqn };
  const pages = usePages(IMPACT, subject, (data) => data.impact?.affected);
  const save = useMutation({
    mutationFn: async () => downloadCsv(`impact of ${subject.fqn}`, (await request(CSV, subject)).impact?.csv ?? ""),
  });
  const blindSpots = pages.data?.first.impact?.blindSpots ?? [];
  const empty = pages.data?.first.impact ? (
    <Empty title={blindSpots.length > 0 ? "No dependant is known, but there may be some" : "Nothing depends on it"} />
  ) : (
    <Empty title={`There is no column ${column}.`} />
  );
  return (
    <>
      {blindSpots.length > 0 && (
        <Notice tone="warn">
          <strong>More may be affected. Cairn could not see:</strong>
          <List size="sm">
            {blindSpots.map(({ source, reason, datasets }, index) => (
              <List.Item key={index}>
                {source}: {reason} {datasets.join(", ")}
              </List.Item>
            ))}
          </List>
        </Notice>
      )}
      <Failure error={save.error} />
      <Panel
        flush
        title={pages.data ? `A change would reach ${count(pages.data.totalCount, "asset")}` : "Impact"}
        actions={
          <>
            <ColumnSelect fqn={fqn} label="Narrow to one column" />
            <Button
              size="xs"
              variant="default"
              leftSection={<Download />}
              loading={save.isPending}
              onClick={() => save.mutate()}
            >
              Export CSV
            </Button>
          </>
        }
      >
        <Paged pages={pages} empty={empty}>
          {(affected) => (
            <Grid headings={["Asset", "Effect", "Hops", "Through", "Owners"]}>
              {affected.map(({ asset, effect, distance, path, owners }) => (
                <GridRow
                  key={asset.id}
                  cells={[
                    <AssetLink asset={asset} />,
                    EFFECTS[effect],
                    distance,
                    <Detail>
                      {path
                        .slice(1, -1)
                        .map((step) => ("dataset" in step ? `${step.dataset.name}.${step.name}` : step.name))
                        .join(" → ")}
                    </Detail>,
                    owners.join(", "),
                  ]}
                />
              ))}
            </Grid>
          )}
        </Paged>
      </Panel>
    </>
  );
}
