import type { HistoryAvailability, HistorySeen } from "#operations";
import { Stack } from "@mantine/core";
import { gql } from "../api/client";
import { moment, number } from "../ui/format";
import { Facts, Panel } from "../ui/layout";
import { Chip, Muted } from "../ui/text";

export const HISTORY_SEEN = gql(`fragment HistorySeen on HistoryCoverage {
  availability reason windowStart windowEnd seen understood understoodInPart notUnderstood
}`);

const ACCESS = {
  AVAILABLE: ["good", "Seen"],
  PARTIAL: ["warn", "Seen in part"],
  UNAVAILABLE: ["plain", "Not seen"],
} as const;

export function HistoryAccess({ of = "UNAVAILABLE" }: { of?: HistoryAvailability }) {
  return <Chip tone={ACCESS[of][0]}>{ACCESS[of][1]}</Chip>;
}

export function Coverage({ history }: { history: HistorySeen | null }) {
  return (
    <Panel title="Query history" actions={<HistoryAccess of={history?.availability} />}>
      <Stack gap="sm">
        {history?.availability !== "AVAILABLE" && (
          <Muted>{history?.reason ?? "No crawl has looked for one yet."}</Muted>
        )}
        {history && history.availability !== "UNAVAILABLE" && (
          <Facts
            of={{
              Statements: number(history.seen),
              Understood: number(history.understood),
              "In part": number(history.understoodInPart),
              "Not at all": number(history.notUnderstood),
              From: history.windowStart && moment(history.windowStart),
              To: history.windowEnd && moment(history.windowEnd),
            }}
          />
        )}
      </Stack>
    </Panel>
  );
}
