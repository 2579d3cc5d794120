import type { TagDetail } from "#operations";
import { Button, Group, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { useChange } from "../api/hooks";
import { percent } from "../ui/format";
import { Failure } from "../ui/states";
import { Chip, Detail } from "../ui/text";
import { TagChip } from "./assets";

export const CONFIRM_TAG = gql(
  `mutation ConfirmTag($fqn: String!, $tag: String!) { confirmTag(fqn: $fqn, tag: $tag) { id } }`,
);
const REJECT_TAG = gql(`mutation RejectTag($fqn: String!, $tag: String!) { rejectTag(fqn: $fqn, tag: $tag) { id } }`);

const ORIGINS = {
  SOURCE: "From the source",
  PERSON: "Added by a person",
  CLASSIFIER: "Found by the classifier",
  PROPAGATED: "Inherited through lineage",
};

/** Why a column has a tag, and the choice to confirm or reject what Cairn inferred. */
export function TagVerdict({ fqn, tag, children }: { fqn: string; tag: TagDetail; children?: ReactNode }) {
  const confirm = useChange(CONFIRM_TAG);
  const reject = useChange(REJECT_TAG);
  const open = useCan("EDITOR") && (tag.origin === "CLASSIFIER" || tag.origin === "PROPAGATED");
  const choice = { fqn, tag: tag.name };
  return (
    <Stack gap={4}>
      <Group justify="space-between" wrap="nowrap">
        <div>
          <Group gap={6} mb={2}>
            <TagChip tag={tag} />
            {tag.decision === "CONFIRMED" ? <Chip tone="good">Confirmed</Chip> : <Detail>{ORIGINS[tag.origin]}</Detail>}
          </Group>
          <Detail>
            {tag.confidence !== null && `Confidence ${percent(tag.confidence)}: `}
            {tag.evidence}
          </Detail>
          {children}
        </div>
        {open && (
          <Group gap={6} wrap="nowrap" flex="none">
            <Button size="xs" variant="default" loading={confirm.isPending} onClick={() => confirm.mutate(choice)}>
              Confirm
            </Button>
            <Button size="xs" variant="default" loading={reject.isPending} onClick={() => reject.mutate(choice)}>
              Reject
            </Button>
          </Group>
        )}
      </Group>
      <Failure error={confirm.error ?? reject.error} />
    </Stack>
  );
}
