import type { ColumnDetail } from "#operations";
import { Button, Drawer, Group, Stack, Title } from "@mantine/core";
import { Link } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { TAG } from "../api/fragments";
import { useChange, useData } from "../api/hooks";
import { CURATED, Description, Owners, Tags, Terms } from "../catalog/curation";
import { CONFIRM_TAG, TagVerdict } from "../catalog/TagVerdict";
import { paths } from "../shell/paths";
import { useParam } from "../shell/useParam";
import { count } from "../ui/format";
import { Facts } from "../ui/layout";
import { Empty, Failure, Loaded, Notice } from "../ui/states";
import { Detail } from "../ui/text";
import { COLUMN_FIGURES, ColumnFigures } from "./ColumnFigures";

const DETAIL = gql(
  `fragment ColumnDetail on Column {
  ...Curated ...ColumnFigures name nativeType nullable defaultValue retired rejectedTags
  dataset { fqn } terms { name } usage { queryCount } tags { ...TagDetail path { id name dataset { name } } }
}`,
  CURATED,
  COLUMN_FIGURES,
  TAG,
);
const COLUMN = gql(`query ColumnDrawer($fqn: String!) { column(fqn: $fqn) { ...ColumnDetail } }`, DETAIL);

function Verdicts({ column: { fqn, tags, rejectedTags } }: { column: ColumnDetail }) {
  const restore = useChange(CONFIRM_TAG);
  const canEdit = useCan("EDITOR");
  const inferred = tags.filter(
    ({ evidence, path, decision }) => evidence !== null || path.length > 0 || decision !== null,
  );
  return (
    inferred.length + rejectedTags.length > 0 && (
      <Stack gap="xs">
        <Title order={3}>Sensitive data</Title>
        {inferred.map((tag) => (
          <TagVerdict key={tag.name} fqn={fqn} tag={tag}>
            {tag.path.length > 0 && (
              <Detail>From {tag.path.map(({ name, dataset }) => `${dataset.name}.${name}`).join(" → ")}</Detail>
            )}
          </TagVerdict>
        ))}
        {rejectedTags.map((tag) => (
          <Group key={tag} justify="space-between">
            <Detail>{tag} was rejected, and no crawl brings it back.</Detail>
            {canEdit && (
              <Button size="xs" variant="default" onClick={() => restore.mutate({ fqn, tag })}>
                Restore
              </Button>
            )}
          </Group>
        ))}
        <Failure error={restore.error} />
      </Stack>
    )
  );
}

function Details({ column }: { column: ColumnDetail }) {
  return (
    <Stack gap="lg">
      {column.retired && <Notice tone="warn">A crawl found this column gone.</Notice>}
      <Description asset={column} />
      <Facts
        of={{
          Type: (
            <code>
              {column.nativeType}
              {column.nullable ? "" : " not null"}
            </code>
          ),
          Default: column.defaultValue && <code>{column.defaultValue}</code>,
          Usage: column.usage && count(column.usage.queryCount, "query", "queries"),
          Owners: <Owners asset={column} />,
          Tags: <Tags asset={column} />,
          Terms: <Terms fqn={column.fqn} terms={column.terms} />,
        }}
      />
      <Group gap="xs">
        <Button
          component={Link}
          size="xs"
          variant="default"
          href={paths.column(column.dataset.fqn, column.fqn, "lineage")}
        >
          Trace lineage
        </Button>
        <Button
          component={Link}
          size="xs"
          variant="default"
          href={paths.column(column.dataset.fqn, column.fqn, "impact")}
        >
          See impact
        </Button>
      </Group>
      <Verdicts column={column} />
      <ColumnFigures column={column} />
    </Stack>
  );
}

/** The column that the address names. */
export function ColumnDrawer() {
  const [fqn, setFqn] = useParam("column");
  const query = useData(COLUMN, { fqn }, { enabled: fqn !== "" });
  const close = () => {
    if (!document.querySelector("[role=dialog] [data-unsaved]") || confirm("Close without saving your text?"))
      setFqn(null);
  };
  return (
    <Drawer opened={fqn !== ""} onClose={close} size={520} title={query.data?.column?.name ?? "Column"}>
      {fqn && (
        <Loaded query={query}>
          {({ column }) => (column ? <Details column={column} /> : <Empty title={`There is no column ${fqn}.`} />)}
        </Loaded>
      )}
    </Drawer>
  );
}
