import type { CrawlPipeline } from "#operations";
import { Button, Stack } from "@mantine/core";
import { Play } from "lucide-react";
import { Link } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { useChange } from "../api/hooks";
import { inWords } from "../pipelines/cron";
import { kindOf } from "../pipelines/kind";
import { RUN_PIPELINE } from "../pipelines/resources";
import { RUN_REPORT, RunNotices, Stages } from "../runs/RunReport";
import { isActive, LastRun } from "../runs/status";
import { paths } from "../shell/paths";
import { DialogButton } from "../ui/dialogs";
import { Facts, Panel, Row } from "../ui/layout";
import { onDemand } from "../ui/onDemand";
import { Failure } from "../ui/states";
import { Muted } from "../ui/text";
import { ConnectionReport, useConnectionTest } from "./ConnectionReport";

const CrawlSettings = onDemand(() => import("./CrawlSettings"));

export const CRAWL = gql(
  `fragment CrawlPipeline on Pipeline {
  id name type deep address yaml schedules { crons } latestRun { ...RunReport }
  databaseFilter { includes excludes } schemaFilter { includes excludes } tableFilter { includes excludes }
}`,
  RUN_REPORT,
);

const described = ({ includes, excludes }: CrawlPipeline["tableFilter"]) =>
  [includes.length > 0 && `only ${includes.join(", ")}`, excludes.length > 0 && `not ${excludes.join(", ")}`]
    .filter(Boolean)
    .join("; ");

/** One of a source's crawls: its settings, and what its last run saw. */
export function Crawl({ pipeline }: { pipeline: CrawlPipeline }) {
  const { name, latestRun, schedules } = pipeline;
  const run = useChange(RUN_PIPELINE);
  const test = useConnectionTest();
  const [canRun, canChange] = [useCan("EDITOR"), useCan("ADMIN")];
  const actions = (
    <>
      {canChange && (
        <Button size="xs" variant="default" loading={test.isPending} onClick={() => test.mutate(name)}>
          Test connection
        </Button>
      )}
      {canChange && (
        <DialogButton size="xs" variant="default" label="Depth and filters">
          {(close) => <CrawlSettings yaml={pipeline.yaml} onClose={close} />}
        </DialogButton>
      )}
      {canRun && (
        <Button
          size="xs"
          leftSection={<Play />}
          disabled={isActive(latestRun)}
          loading={run.isPending}
          onClick={() => run.mutate({ name })}
        >
          Crawl now
        </Button>
      )}
    </>
  );
  return (
    <Panel title={kindOf(pipeline)} flush actions={actions}>
      <Row>
        <Stack gap="sm" flex={1} py={4}>
          <Facts
            of={{
              Pipeline: (
                <>
                  <Link href={paths.pipeline(name)}>{name}</Link>{" "}
                  <Muted>· {inWords(schedules.flatMap(({ crons }) => crons)) || "No schedule"}</Muted>
                </>
              ),
              Address: <code>{pipeline.address}</code>,
              Databases: described(pipeline.databaseFilter),
              Schemas: described(pipeline.schemaFilter),
              Tables: described(pipeline.tableFilter),
              "Last run": <LastRun run={latestRun} />,
            }}
          />
          <Failure error={run.error} />
          <ConnectionReport test={test} />
          {latestRun && <RunNotices run={latestRun} />}
        </Stack>
      </Row>
      {latestRun && <Stages run={latestRun} />}
    </Panel>
  );
}
