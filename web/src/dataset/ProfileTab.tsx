import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { Chart } from "../ui/charts";
import { moment, number } from "../ui/format";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { Muted } from "../ui/text";

const PROFILES = gql(
  `query DatasetProfiles($fqn: String!, $after: String) {
  dataset(fqn: $fqn) {
    profileHistory(after: $after) { nodes { profiledAt rowCount rowCountExact sampledRows } totalCount pageInfo { ...More } }
  }
}`,
  MORE,
);

const change = (now: number | null, before?: number | null) =>
  now !== null && typeof before === "number" && `${now > before ? "+" : ""}${number(now - before)}`;

export function ProfileTab({ fqn }: { fqn: string }) {
  const pages = usePages(PROFILES, { fqn }, (data) => data.dataset?.profileHistory);
  return (
    <Paged
      pages={pages}
      empty={
        <Panel>
          <Empty title="Not profiled">A deep crawl counts a table's rows and measures its columns.</Empty>
        </Panel>
      }
    >
      {(profiles) => (
        <>
          <Panel title="Rows over time">
            {profiles.length > 1 ? (
              <Chart
                label="Rows at each profile"
                height={160}
                points={profiles
                  .toReversed()
                  .flatMap(({ profiledAt, rowCount }) =>
                    rowCount === null ? [] : [{ label: moment(profiledAt), value: rowCount }],
                  )}
              />
            ) : (
              <Muted>
                A trend appears once a later deep crawl finds the rows changed. Each column has its own, under Overview.
              </Muted>
            )}
          </Panel>
          <Panel title="Profiles" flush>
            <Grid headings={["Measured", "Rows", "Change", "Columns measured on"]}>
              {profiles.map(({ profiledAt, rowCount, rowCountExact, sampledRows }, index) => (
                <GridRow
                  key={profiledAt}
                  cells={[
                    moment(profiledAt),
                    rowCount === null ? "Unknown" : `${rowCountExact ? "" : "~"}${number(rowCount)}`,
                    change(rowCount, profiles[index + 1]?.rowCount),
                    sampledRows === null ? "All rows" : `A sample of ${number(sampledRows)}`,
                  ]}
                />
              ))}
            </Grid>
          </Panel>
        </>
      )}
    </Paged>
  );
}
