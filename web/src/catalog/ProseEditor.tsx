import { Button, Group, SegmentedControl, Stack, Textarea } from "@mantine/core";
import { getHotkeyHandler } from "@mantine/hooks";
import { Pencil } from "lucide-react";
import { useState } from "react";
import { useCan } from "../access/session";
import { reclaimFocus } from "../ui/focus";
import { Failure, Notice } from "../ui/states";
import { Detail, Muted, Prose } from "../ui/text";
import { useLeaveWarning } from "../ui/useLeaveWarning";

interface Props {
  /** Such as "description". */
  what: string;
  text: string;
  /** The text is a source's, so it is not Markdown. */
  plain?: boolean;
  onSave: (text: string) => Promise<unknown>;
}

function Form({ what, text, onSave, onClose }: Props & { onClose: () => void }) {
  const [original] = useState(text);
  const [draft, setDraft] = useState(text);
  const [view, setView] = useState("Write");
  const [state, setState] = useState<Error | "saving" | null>(null);
  useLeaveWarning(draft !== original);

  const overtaken = state !== "saving" && text !== original && text !== draft;
  const save = () => {
    setState("saving");
    onSave(draft).then(onClose, setState);
  };
  return (
    <Stack gap="xs" data-unsaved={draft !== original || undefined}>
      <Group justify="space-between">
        <SegmentedControl size="xs" aria-label="View" data={["Write", "Preview"]} value={view} onChange={setView} />
        <Detail>Markdown. Ctrl+Enter saves.</Detail>
      </Group>
      {view === "Write" ? (
        <Textarea
          aria-label={what}
          autoFocus
          autosize
          minRows={4}
          maxRows={24}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={getHotkeyHandler([["mod+Enter", save]])}
        />
      ) : (
        <Prose>{draft}</Prose>
      )}
      {overtaken ? (
        <Notice tone="warn">
          Someone changed the {what} while you were writing. It now reads:{"\n"}
          {text || "(nothing)"}
        </Notice>
      ) : (
        <Failure error={state === "saving" ? null : state} />
      )}
      <Group gap="xs">
        <Button size="xs" loading={state === "saving"} onClick={save}>
          {overtaken ? "Replace theirs" : "Save"}
        </Button>
        <Button size="xs" variant="default" onClick={onClose}>
          Cancel
        </Button>
      </Group>
    </Stack>
  );
}

/** Markdown that is edited where it stands. Neither the draft nor another person's edit is lost in a conflict. */
export function ProseEditor(props: Props) {
  const [mode, setMode] = useState<"reading" | "editing" | "edited">("reading");
  const canEdit = useCan("EDITOR");
  if (mode === "editing") return <Form {...props} onClose={() => setMode("edited")} />;
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap">
      {props.text ? <Prose plain={props.plain}>{props.text}</Prose> : <Muted>No {props.what} yet.</Muted>}
      {canEdit && (
        <Button
          size="compact-sm"
          variant="subtle"
          flex="none"
          leftSection={<Pencil />}
          ref={mode === "edited" ? reclaimFocus : undefined}
          aria-label={`Edit ${props.what}`}
          onClick={() => setMode("editing")}
        >
          Edit
        </Button>
      )}
    </Group>
  );
}
