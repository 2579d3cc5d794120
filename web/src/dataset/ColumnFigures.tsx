import type { ColumnFigures as Column } from "#operations";
import { Group, Stack, Text, Title } from "@mantine/core";
import { gql } from "../api/client";
import { Chart, Meter } from "../ui/charts";
import { moment, number, percent } from "../ui/format";
import { Facts } from "../ui/layout";
import { Notice } from "../ui/states";
import { Detail, Muted } from "../ui/text";
import { COLUMN_SHAPE, nullShare, shapeOf, WITHHELD } from "./profiles";

export const COLUMN_FIGURES = gql(
  `fragment ColumnFigures on Column {
  profile { ...ColumnShape problem min max mean deviation lengths { min max } quantiles { percent value } dataset { sampledRows } }
  profileHistory(first: 60) { nodes { nullCount distinctCount dataset { profiledAt } } }
}`,
  COLUMN_SHAPE,
);

/** Cuts a long fraction as text, so that no digit before the point is lost. */
const shortened = (decimal: string | null) => decimal?.replace(/^(-?\d+\.0*\d{3})\d+$/, "$1");

export function ColumnFigures({ column: { profile, profileHistory } }: { column: Column }) {
  if (profile === null) return <Muted>Not profiled. A deep crawl measures top-level columns.</Muted>;
  const { histogram, frequentValues, lengths, dataset } = profile;
  const nulls = nullShare(profile);
  const trend = (field: "nullCount" | "distinctCount") =>
    profileHistory.nodes
      .toReversed()
      .flatMap((past) =>
        past[field] === null ? [] : [{ label: moment(past.dataset.profiledAt), value: past[field] }],
      );
  return (
    <Stack gap="sm">
      <Title order={3}>Profile</Title>
      {dataset.estimated && (
        <Detail>
          Estimated{dataset.sampledRows !== null && ` from a sample of ${number(dataset.sampledRows)} rows`}.
        </Detail>
      )}
      {profile.problem && <Notice tone="warn">{profile.problem}</Notice>}
      <Facts
        of={{
          Nulls: profile.nullCount !== null && (
            <>
              {number(profile.nullCount)} {nulls !== null && <Muted>({percent(nulls)})</Muted>}
            </>
          ),
          Distinct: profile.distinctCount !== null && number(profile.distinctCount),
          Least: profile.min,
          Median: profile.quantiles.find(({ percent }) => percent === 50)?.value,
          Greatest: profile.max,
          Mean: shortened(profile.mean),
          Deviation: shortened(profile.deviation),
          Length: lengths && `${number(lengths.min)} to ${number(lengths.max)}`,
        }}
      />
      {profile.withheld && <Notice tone="plain">{WITHHELD[profile.withheld]}</Notice>}
      {histogram.length > 0 && (
        <Chart
          label="Rows by value"
          points={shapeOf(profile)}
          ends={[histogram[0]?.from ?? "", histogram.at(-1)?.to ?? ""]}
        />
      )}
      {frequentValues.length > 0 && (
        <Stack gap={4}>
          <Detail>Most frequent values</Detail>
          {frequentValues.map(({ value, count }, index) => (
            <Group key={index} wrap="nowrap" gap="sm">
              <Text truncate flex={1} title={value}>
                {value || <Muted>(empty)</Muted>}
              </Text>
              <Detail>{number(count)}</Detail>
              <Meter share={count / (dataset.rowCount || count)} width={120} />
            </Group>
          ))}
        </Stack>
      )}
      {profileHistory.nodes.length > 1 && (
        <>
          <Chart label="Nulls at each profile" points={trend("nullCount")} height={56} />
          <Chart label="Distinct values at each profile" points={trend("distinctCount")} height={56} />
        </>
      )}
    </Stack>
  );
}
