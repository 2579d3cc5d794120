import type { ColumnLine, DatasetKey } from "#operations";
import { Box, Group, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { CornerDownRight, KeyRound, Link2, Search } from "lucide-react";
import { Link } from "wouter";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { TagChips } from "../catalog/assets";
import { paths, withQuery } from "../shell/paths";
import { useParam } from "../shell/useParam";
import { Bars, Meter } from "../ui/charts";
import { compact, count, percent } from "../ui/format";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { Chip, Detail } from "../ui/text";
import { COLUMN_SHAPE, nullShare, shapeOf, WITHHELD } from "./profiles";

export const KEY = gql(
  `fragment DatasetKey on Key { kind name columns referencedFqn referencedColumns referencedDataset { fqn name } }`,
);
const LINE = gql(
  `fragment ColumnLine on Column {
  id fqn name path nativeType nullable description tags { name sensitive } profile { ...ColumnShape }
}`,
  COLUMN_SHAPE,
);
const COLUMNS = gql(
  `query DatasetColumns($fqn: String!, $text: String, $after: String) {
  dataset(fqn: $fqn) {
    path keys { ...DatasetKey }
    columnList(text: $text, first: 25, after: $after) { nodes { ...ColumnLine } totalCount pageInfo { ...More } }
  }
}`,
  KEY,
  LINE,
  MORE,
);

function KeyChip({ of: { kind, referencedDataset, referencedFqn } }: { of: DatasetKey }) {
  if (kind !== "FOREIGN")
    return (
      <Chip tone="info">
        <KeyRound />
        {kind === "PRIMARY" ? "Primary key" : "Unique"}
      </Chip>
    );
  return (
    <Chip title={`Foreign key to ${referencedFqn ?? "an unknown table"}`}>
      <Link2 />
      {referencedDataset ? (
        <Link href={paths.dataset(referencedDataset.fqn)}>{referencedDataset.name}</Link>
      ) : (
        "Foreign key"
      )}
    </Chip>
  );
}

function profileCells({ name, profile }: ColumnLine) {
  if (profile === null) return [null, null, null];
  const nulls = nullShare(profile);
  const shape = shapeOf(profile);
  return [
    nulls !== null && (
      <Group gap={8} wrap="nowrap">
        <Meter share={nulls} />
        <Text size="xs" c="dimmed">
          {percent(nulls)}
        </Text>
      </Group>
    ),
    profile.distinctCount !== null && `${profile.dataset.estimated ? "~" : ""}${compact(profile.distinctCount)}`,
    profile.withheld ? (
      <Text size="xs" c="dimmed" title={WITHHELD[profile.withheld]}>
        Withheld
      </Text>
    ) : (
      shape.length > 0 && (
        <Bars label={`Distribution of ${name}`} points={shape} height={22} width={Math.min(100, shape.length * 12)} />
      )
    ),
  ];
}

export function Columns({ fqn }: { fqn: string }) {
  const [filter, setFilter] = useParam("filter", { replace: true });
  const [text] = useDebouncedValue(filter, 100);
  const pages = usePages(COLUMNS, { fqn, text }, (data) => data.dataset?.columnList, { keepPrevious: true });
  const { path = [], keys = [] } = pages.data?.first.dataset ?? {};
  const profiled = pages.data?.nodes.some(({ profile }) => profile !== null);

  const cells = (column: ColumnLine) => {
    const parents = column.path.slice(path.length, -1);
    return [
      <Box pl={parents.length * 16} miw={160} style={{ overflowWrap: "anywhere" }}>
        <Group gap={6}>
          {parents.length > 0 && <CornerDownRight color="var(--muted)" />}
          <Link
            href={withQuery(location.pathname, { column: column.fqn, ...(filter && { filter }) })}
            style={{ fontWeight: 500 }}
          >
            {[...(text ? parents : []), column.name].join(".")}
          </Link>
          {parents.length === 0 &&
            keys.map((key, index) => key.columns.includes(column.name) && <KeyChip key={index} of={key} />)}
          <TagChips tags={column.tags} />
        </Group>
        <Detail lines={2}>{column.description}</Detail>
      </Box>,
      <Box maw={240} miw={110}>
        <Text ff="monospace" size="xs" lineClamp={2} title={column.nativeType}>
          {column.nativeType}
        </Text>
        {!column.nullable && <Detail>not null</Detail>}
      </Box>,
      ...(profiled ? profileCells(column) : []),
    ];
  };
  return (
    <Panel
      flush
      title={pages.data ? count(pages.data.totalCount, "column") : "Columns"}
      actions={
        <TextInput
          size="xs"
          aria-label="Filter columns"
          placeholder="Filter columns"
          leftSection={<Search />}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      }
    >
      <Paged pages={pages} empty={<Empty title={text ? "No column matches" : "No columns are known"} />}>
        {(columns) => (
          <Grid headings={["Name", "Type", ...(profiled ? ["Nulls", "Distinct", "Distribution"] : [])]}>
            {columns.map((column) => (
              <GridRow key={column.id} cells={cells(column)} />
            ))}
          </Grid>
        )}
      </Paged>
    </Panel>
  );
}
