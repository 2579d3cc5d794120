import { Box } from "@mantine/core";
import { Link } from "wouter";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { paths } from "../shell/paths";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { Detail, Muted, Time } from "../ui/text";
import { isActive, RUN_BRIEF, Status, tookOf } from "./status";

const RUNS = gql(
  `query RunHistory($pipeline: String, $after: String) {
  runs(pipeline: $pipeline, after: $after) { nodes { ...RunBrief startedBy pipeline { name } } totalCount pageInfo { ...More } }
}`,
  RUN_BRIEF,
  MORE,
);

/** The runs of one pipeline, or of all. */
export function RunHistory({ pipeline }: { pipeline?: string }) {
  const pages = usePages(RUNS, { pipeline }, (data) => data.runs, { pollWhile: isActive });
  return (
    <Panel flush>
      <Paged pages={pages} empty={<Empty title="Nothing has run yet" />}>
        {(runs) => (
          <Grid headings={["Run", ...(pipeline ? [] : ["Pipeline"]), "Status", "Queued", "Took", "Started by"]}>
            {runs.map((run) => (
              <GridRow
                key={run.id}
                cells={[
                  <Link href={paths.run(run.id)}>Run&nbsp;{run.id}</Link>,
                  ...(pipeline ? [] : [<Link href={paths.pipeline(run.pipeline.name)}>{run.pipeline.name}</Link>]),
                  <Box maw={360}>
                    <Status of={run.status} />
                    <Detail lines={1}>{run.error}</Detail>
                  </Box>,
                  <Time of={run.queuedAt} />,
                  tookOf(run),
                  <Muted>{run.startedBy}</Muted>,
                ]}
              />
            ))}
          </Grid>
        )}
      </Paged>
    </Panel>
  );
}
