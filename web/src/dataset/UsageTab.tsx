import { Box, Stack, Text } from "@mantine/core";
import { Link } from "wouter";
import { gql } from "../api/client";
import { useData } from "../api/hooks";
import { paths } from "../shell/paths";
import { Chart, type Point } from "../ui/charts";
import { count, number } from "../ui/format";
import { Facts, Panel, Row, Split, WITH_ASIDE } from "../ui/layout";
import { Empty, Loaded, Notice } from "../ui/states";
import { Code, Detail, Muted, Time } from "../ui/text";

const USAGE = gql(`query DatasetUsage($fqn: String!) {
  dataset(fqn: $fqn) {
    source { historyCoverage { availability reason } }
    usage {
      queryCount userCount writeCount lastRead lastWrite days { date queryCount }
      topUsers { name queryCount } topQueries { sql queryCount }
      joins { queryCount column { name } otherColumn { fqn name dataset { fqn name } } }
    }
  }
}`);

const DAY_MILLIS = 86_400_000;
const FEWEST_DAYS = 7;
const MOST_DAYS = 90;

/** The server lists only the days with reads. A chart needs the others too. */
function everyDay(days: { date: string; queryCount: number }[]): Point[] {
  const counts = new Map(days.map(({ date, queryCount }) => [date, queryCount]));
  const last = Date.parse(days.at(-1)?.date ?? "");
  const span = (last - Date.parse(days[0]?.date ?? "")) / DAY_MILLIS + 1;
  const length = Math.min(MOST_DAYS, Math.max(FEWEST_DAYS, span));
  return Array.from({ length }, (_, index) => {
    const label = new Date(last - (length - 1 - index) * DAY_MILLIS).toISOString().slice(0, 10);
    return { label, value: counts.get(label) ?? 0 };
  });
}

export function UsageTab({ fqn }: { fqn: string }) {
  return (
    <Loaded query={useData(USAGE, { fqn })}>
      {({ dataset }) => {
        const { usage, source } = dataset ?? {};
        const reason = source?.historyCoverage?.reason;
        if (!usage)
          return (
            <Panel>
              <Empty title="Usage is unknown">
                {reason ?? "A deep crawl reads it from the source's query history."}
              </Empty>
            </Panel>
          );
        return (
          <>
            {reason && <Notice tone="warn">These counts may be too low. {reason}</Notice>}
            <Panel>
              <Stack gap="lg">
                <Facts
                  large
                  of={{
                    Queries: number(usage.queryCount),
                    Users: number(usage.userCount),
                    Writes: number(usage.writeCount),
                    "Last read": usage.lastRead && <Time of={usage.lastRead} />,
                    "Last written": usage.lastWrite && <Time of={usage.lastWrite} />,
                  }}
                />
                {usage.days.length > 0 && <Chart label="Queries a day" points={everyDay(usage.days)} />}
              </Stack>
            </Panel>
            <Split columns={WITH_ASIDE}>
              <Panel title="Top queries">
                <Stack>
                  {usage.topQueries.length === 0 && <Muted>No statement read it.</Muted>}
                  {usage.topQueries.map(({ sql, queryCount }, index) => (
                    <div key={index}>
                      <Box mb={4}>
                        <Detail>{count(queryCount, "run")}</Detail>
                      </Box>
                      <Code language="sql">{sql}</Code>
                    </div>
                  ))}
                </Stack>
              </Panel>
              <Stack>
                <Panel title="Common joins" flush>
                  {usage.joins.length === 0 && (
                    <Row>
                      <Muted>None were seen.</Muted>
                    </Row>
                  )}
                  {usage.joins.map(({ column, otherColumn: other, queryCount }, index) => (
                    <Row key={index}>
                      <Text component="div" style={{ overflowWrap: "anywhere" }}>
                        <Link href={paths.column(other.dataset.fqn, other.fqn)}>{other.dataset.name}</Link>
                        <Detail>
                          {column.name} = {other.name}
                        </Detail>
                      </Text>
                      <Muted>{number(queryCount)}</Muted>
                    </Row>
                  ))}
                </Panel>
                <Panel title="Top users" flush>
                  {usage.topUsers.length === 0 && (
                    <Row>
                      <Muted>The history names none.</Muted>
                    </Row>
                  )}
                  {usage.topUsers.map(({ name, queryCount }) => (
                    <Row key={name}>
                      <Text truncate>{name}</Text>
                      <Muted>{number(queryCount)}</Muted>
                    </Row>
                  ))}
                </Panel>
              </Stack>
            </Split>
          </>
        );
      }}
    </Loaded>
  );
}
