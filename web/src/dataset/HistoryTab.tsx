import { Group } from "@mantine/core";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { moment, sentence } from "../ui/format";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { Chip, Muted } from "../ui/text";

const HISTORY = gql(
  `query DatasetHistory($fqn: String!, $after: String) {
  dataset(fqn: $fqn) {
    schemaHistory(after: $after) { nodes { version createdAt changes { kind column before after } } totalCount pageInfo { ...More } }
  }
}`,
  MORE,
);

export function HistoryTab({ fqn }: { fqn: string }) {
  const pages = usePages(HISTORY, { fqn }, (data) => data.dataset?.schemaHistory);
  return (
    <Paged
      pages={pages}
      empty={
        <Panel>
          <Empty title="No crawl has seen its schema" />
        </Panel>
      }
    >
      {(versions) =>
        versions.map(({ version, createdAt, changes }) => (
          <Panel
            key={version}
            title={`Version ${version}`}
            actions={<Muted>{moment(createdAt)}</Muted>}
            flush={changes.length > 0}
          >
            {changes.length === 0 ? (
              <Muted>The schema as a crawl first found it.</Muted>
            ) : (
              <Grid headings={["Column", "Change", "Difference"]}>
                {changes.map(({ kind, column, before, after }, index) => (
                  <GridRow
                    key={index}
                    cells={[
                      column,
                      sentence(kind),
                      <Group gap={6}>
                        {before !== null && (
                          <Chip tone="bad">
                            <code>− {before}</code>
                          </Chip>
                        )}
                        {after !== null && (
                          <Chip tone="good">
                            <code>+ {after}</code>
                          </Chip>
                        )}
                      </Group>,
                    ]}
                  />
                ))}
              </Grid>
            )}
          </Panel>
        ))
      }
    </Paged>
  );
}
