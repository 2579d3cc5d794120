import type { ScheduleLine } from "#operations";
import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import { Link } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { RunHistory } from "../runs/RunHistory";
import { isActive, LastRun, RUN_BRIEF } from "../runs/status";
import { paths } from "../shell/paths";
import { Grid, GridRow, Page, Panel, Tabs } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { Detail, Muted, Time } from "../ui/text";
import { inWords } from "./cron";
import { kindOf } from "./kind";
import { SCHEDULE } from "./Schedules";

const PIPELINES = gql(
  `query Pipelines($failing: Boolean, $after: String) {
  pipelines(failing: $failing, after: $after) {
    nodes { id name type deep description schedules { ...ScheduleLine } latestRun { ...RunBrief } } totalCount pageInfo { ...More }
  }
}`,
  SCHEDULE,
  RUN_BRIEF,
  MORE,
);

const TABS = [
  { label: "All", href: "/pipelines" },
  { label: "Failing", href: "/pipelines/failing" },
  { label: "Runs", href: "/runs" },
];

function When({ schedules }: { schedules: ScheduleLine[] }) {
  if (schedules.length === 0) return <Muted>On request</Muted>;
  const next = schedules.flatMap(({ nextFirings }) => nextFirings).sort()[0];
  return (
    <>
      {inWords(schedules.flatMap(({ crons }) => crons))}
      <Detail>
        {next ? (
          <>
            Next <Time of={next} />
          </>
        ) : schedules.some(({ paused }) => paused) ? (
          "Paused"
        ) : (
          "Ended"
        )}
      </Detail>
    </>
  );
}

function List({ failing }: { failing: boolean }) {
  const pages = usePages(PIPELINES, { failing: failing || null }, (data) => data.pipelines, {
    pollWhile: ({ latestRun }) => isActive(latestRun),
  });
  const empty = failing ? (
    <Empty title="Nothing is failing" />
  ) : (
    <Empty title="No pipelines yet">Adding a source makes its crawl, and loading a dataset makes a load.</Empty>
  );
  return (
    <Panel flush>
      <Paged pages={pages} empty={empty}>
        {(pipelines) => (
          <Grid headings={["Pipeline", "Kind", "Schedule", "Last run"]}>
            {pipelines.map((pipeline) => (
              <GridRow
                key={pipeline.id}
                cells={[
                  <>
                    <Link href={paths.pipeline(pipeline.name)} style={{ fontWeight: 500 }}>
                      {pipeline.name}
                    </Link>
                    <Detail lines={1}>{pipeline.latestRun?.error ?? pipeline.description}</Detail>
                  </>,
                  kindOf(pipeline),
                  <When schedules={pipeline.schedules} />,
                  <LastRun run={pipeline.latestRun} />,
                ]}
              />
            ))}
          </Grid>
        )}
      </Paged>
    </Panel>
  );
}

export default function PipelinesPage({ view }: { view: "all" | "failing" | "runs" }) {
  return (
    <Page
      title="Pipelines"
      lead="The crawls and loads that Cairn runs."
      actions={
        useCan("ADMIN") && (
          <Button component={Link} href="/pipelines/new" leftSection={<Plus />}>
            New pipeline
          </Button>
        )
      }
    >
      <Tabs tabs={TABS} />
      {view === "runs" ? <RunHistory /> : <List failing={view === "failing"} />}
    </Page>
  );
}
