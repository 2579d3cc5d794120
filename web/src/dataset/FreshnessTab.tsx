import type { LoadHealth, UpstreamLoad } from "#operations";
import { Button } from "@mantine/core";
import { Link } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { useChange, useData } from "../api/hooks";
import { isActive, LastRun, RUN_BRIEF } from "../runs/status";
import { paths } from "../shell/paths";
import { count, sentence } from "../ui/format";
import { Grid, GridRow, Panel, Row } from "../ui/layout";
import { Empty, Failure, Loaded, Notice } from "../ui/states";
import { Chip, Detail, Muted, Time, type Tone } from "../ui/text";

const LOAD = gql(
  `fragment UpstreamLoad on LoadState { pipeline { name } health reason distance lastSuccess lateAt run { id } }`,
);
const FRESHNESS = gql(
  `query Freshness($fqn: String!) {
  dataset(fqn: $fqn) { staleness { stale loads { ...UpstreamLoad } causes { ...UpstreamLoad } repair { name latestRun { ...RunBrief } } } }
}`,
  LOAD,
  RUN_BRIEF,
);
const REPAIR = gql(`mutation Repair($fqn: String!) { repairDataset(fqn: $fqn) { id } }`);

const TONES: Record<LoadHealth, Tone> = { FRESH: "good", LATE: "warn", HELD: "warn", FAILED: "bad" };

function Loads({ loads }: { loads: UpstreamLoad[] }) {
  return (
    <Panel title="Loads upstream" flush>
      <Grid headings={["Load", "State", "Writes", "Last success", "Late"]}>
        {loads.map(({ pipeline: { name }, health, distance, lastSuccess, lateAt }) => (
          <GridRow
            key={name}
            cells={[
              <Link href={paths.pipeline(name)}>{name}</Link>,
              <Chip tone={TONES[health]}>{sentence(health)}</Chip>,
              distance === 0 ? "This dataset" : `${count(distance, "hop")} upstream`,
              lastSuccess ? <Time of={lastSuccess} /> : <Muted>Never</Muted>,
              lateAt ? <Time of={lateAt} /> : <Muted>No schedule</Muted>,
            ]}
          />
        ))}
      </Grid>
    </Panel>
  );
}

export function FreshnessTab({ fqn }: { fqn: string }) {
  const query = useData(
    FRESHNESS,
    { fqn },
    { pollWhile: ({ dataset }) => dataset?.staleness.repair.some(({ latestRun }) => isActive(latestRun)) ?? false },
  );
  const repair = useChange(REPAIR);
  const canRun = useCan("EDITOR");
  return (
    <Loaded query={query}>
      {({ dataset }) => {
        if (!dataset?.staleness.loads.length)
          return (
            <Panel>
              <Empty title="Freshness is unknown">No load that Cairn runs is upstream of this dataset.</Empty>
            </Panel>
          );
        const { stale, loads, causes, repair: steps } = dataset.staleness;
        if (!stale)
          return (
            <>
              <Notice tone="good">Every load upstream is on time.</Notice>
              <Loads loads={loads} />
            </>
          );
        const busy = repair.isPending || steps.some(({ latestRun }) => isActive(latestRun));
        return (
          <>
            <Panel title="Why is this stale?" flush>
              {causes.map(({ pipeline: { name }, health, reason, run }) => (
                <Row key={name}>
                  <div>
                    <strong>{name}</strong> <Chip tone={TONES[health]}>{sentence(health)}</Chip>
                    <Detail>{reason}</Detail>
                  </div>
                  {run && <Link href={paths.run(run.id)}>Run&nbsp;{run.id}</Link>}
                </Row>
              ))}
            </Panel>
            <Failure error={repair.error} />
            <Panel
              title="Repair"
              flush
              actions={
                canRun && (
                  <Button size="xs" loading={busy} onClick={() => repair.mutate({ fqn })}>
                    Rerun {count(steps.length, "load")}
                  </Button>
                )
              }
            >
              {steps.map(({ name, latestRun }, index) => (
                <Row key={name}>
                  <div>
                    {index + 1}. {name}
                  </div>
                  <LastRun run={latestRun} />
                </Row>
              ))}
            </Panel>
            <Loads loads={loads} />
          </>
        );
      }}
    </Loaded>
  );
}
