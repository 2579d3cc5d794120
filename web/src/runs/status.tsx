import type { RunBrief, RunStatus } from "#operations";
import { Group } from "@mantine/core";
import { Ban, Check, CircleHelp, Clock, LoaderCircle, type LucideIcon, Pause, TriangleAlert, X } from "lucide-react";
import { Link } from "wouter";
import { gql } from "../api/client";
import { paths } from "../shell/paths";
import { duration, sentence } from "../ui/format";
import { Chip, Muted, Time, type Tone } from "../ui/text";

export const RUN_BRIEF = gql(`fragment RunBrief on Run { id status queuedAt startedAt finishedAt error }`);

const LOOKS: Record<RunStatus, [Tone, LucideIcon]> = {
  QUEUED: ["plain", Clock],
  RUNNING: ["info", LoaderCircle],
  SUCCEEDED: ["good", Check],
  PARTIAL: ["warn", TriangleAlert],
  HELD: ["warn", Pause],
  FAILED: ["bad", X],
  CANCELLED: ["plain", Ban],
  SKIPPED: ["plain", Ban],
  UNKNOWN: ["bad", CircleHelp],
};

export const isActive = (run?: { status: RunStatus } | null) => run?.status === "QUEUED" || run?.status === "RUNNING";

export const tookOf = ({ startedAt, finishedAt }: RunBrief) =>
  startedAt && finishedAt && duration(Date.parse(finishedAt) - Date.parse(startedAt));

export function Status({ of }: { of: RunStatus }) {
  const [tone, Icon] = LOOKS[of];
  return (
    <Chip tone={tone}>
      <Icon />
      {sentence(of)}
    </Chip>
  );
}

export function LastRun({ run }: { run?: RunBrief | null }) {
  if (!run) return <Muted>Never run</Muted>;
  return (
    <Group gap="xs" wrap="nowrap" flex="none">
      <Status of={run.status} />
      <Link href={paths.run(run.id)}>
        <Time of={run.finishedAt ?? run.queuedAt} />
      </Link>
    </Group>
  );
}
