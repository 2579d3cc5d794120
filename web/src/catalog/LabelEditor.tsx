import { ActionIcon, Autocomplete, Button, Group, Stack } from "@mantine/core";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan } from "../access/session";
import { reclaimFocus } from "../ui/focus";
import { Failure } from "../ui/states";
import { Muted } from "../ui/text";

interface Props {
  /** Such as "owner". */
  what: string;
  names: string[];
  /** A hook, which is called only while a name is being added. */
  useOptions: (typed: string) => string[];
  chip: (name: string, removeButton: ReactNode) => ReactNode;
  onAdd: (name: string) => Promise<unknown>;
  onRemove: (name: string) => Promise<unknown>;
}

function AddForm({
  what,
  names,
  useOptions,
  onAdd,
  onClose,
}: Omit<Props, "onAdd"> & { onAdd: (name: string) => void; onClose: () => void }) {
  const [typed, setTyped] = useState("");
  const options = useOptions(typed).filter((option) => !names.includes(option));
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (typed.trim()) onAdd(typed.trim());
      }}
    >
      <Group gap={4} wrap="nowrap">
        <Autocomplete
          size="xs"
          flex={1}
          aria-label={`New ${what}`}
          autoFocus
          data-mantine-stop-propagation
          data={options}
          limit={8}
          value={typed}
          onChange={setTyped}
          onOptionSubmit={onAdd}
          onKeyDown={(event) => {
            if (event.key === "Escape") onClose();
          }}
        />
        <Button size="xs" type="submit">
          Add
        </Button>
        <ActionIcon variant="subtle" color="gray" aria-label="Cancel" onClick={onClose}>
          <X />
        </ActionIcon>
      </Group>
    </form>
  );
}

/** A set of short names, each added or removed at once. */
export function LabelEditor(props: Props) {
  const { what, names, chip, onAdd, onRemove } = props;
  const canEdit = useCan("EDITOR");
  const [mode, setMode] = useState<"reading" | "adding" | "added">("reading");
  const [error, setError] = useState<Error | null>(null);
  const done = () => {
    setError(null);
    setMode("added");
  };
  const removeButton = (name: string) =>
    canEdit && (
      <button
        type="button"
        aria-label={`Remove ${what} ${name}`}
        onClick={() => void onRemove(name).then(done, setError)}
      >
        <X />
      </button>
    );
  return (
    <Stack gap={6}>
      <Group gap={4}>
        {names.map((name) => chip(name, removeButton(name)))}
        {names.length === 0 && <Muted>None</Muted>}
        {canEdit && mode !== "adding" && (
          <ActionIcon
            size={24}
            variant="subtle"
            aria-label={`Add ${what}`}
            title={`Add ${what}`}
            ref={mode === "added" ? reclaimFocus : undefined}
            onClick={() => setMode("adding")}
          >
            <Plus />
          </ActionIcon>
        )}
      </Group>
      {mode === "adding" && (
        <AddForm {...props} onAdd={(name) => void onAdd(name).then(done, setError)} onClose={done} />
      )}
      <Failure error={error} />
    </Stack>
  );
}
