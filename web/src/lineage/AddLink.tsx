import type { ColumnRole } from "#operations";
import { Button, NativeSelect, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { ArrowDownUp } from "lucide-react";
import { useState } from "react";
import { gql } from "../api/client";
import { useChange } from "../api/hooks";
import { AssetPicker } from "../catalog/AssetPicker";
import { FormDialog } from "../ui/dialogs";

const ADD = gql(`mutation AddLineage($upstream: String!, $downstream: String!, $role: ColumnRole!, $note: String) {
  addLineage(upstream: $upstream, downstream: $downstream, role: $role, note: $note) { id }
}`);

const ROLES: { value: ColumnRole; label: string }[] = [
  { value: "COPY", label: "Copied" },
  { value: "TRANSFORM", label: "Transformed" },
  { value: "AGGREGATE", label: "Aggregated" },
  { value: "MASKED", label: "Masked, so sensitive tags do not follow" },
];

export function AddLink({ subject, onClose }: { subject: string; onClose: () => void }) {
  const [upstream, setUpstream] = useState("");
  const [downstream, setDownstream] = useState(subject);
  const [role, setRole] = useInputState<ColumnRole>("COPY");
  const [note, setNote] = useInputState("");
  const add = useChange(ADD);
  const swap = () => {
    setUpstream(downstream);
    setDownstream(upstream);
  };
  return (
    <FormDialog
      title="Link two datasets or two columns"
      submit="Add link"
      size="lg"
      onClose={onClose}
      onSubmit={() => add.mutateAsync({ upstream, downstream, role, note: note || null })}
    >
      <AssetPicker label="Data comes from" required value={upstream} onChange={setUpstream} />
      <div>
        <Button size="compact-xs" variant="subtle" leftSection={<ArrowDownUp />} onClick={swap}>
          Swap
        </Button>
      </div>
      <AssetPicker label="and flows into" required value={downstream} onChange={setDownstream} />
      <NativeSelect label="Between columns, values are" data={ROLES} value={role} onChange={setRole} />
      <TextInput label="Note" description="Shown as the link's evidence" value={note} onChange={setNote} />
    </FormDialog>
  );
}
