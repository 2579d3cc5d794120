import { Button, type ButtonProps, Group, Modal, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Failure } from "./states";

interface FormDialogProps {
  title: string;
  submit: string;
  danger?: boolean;
  /** The dialog closes when this succeeds, and shows its error, with all that was typed, when it fails. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  size?: string;
  children: ReactNode;
}

export function FormDialog({ title, submit, danger, onSubmit, onClose, size, children }: FormDialogProps) {
  const [state, setState] = useState<Error | "pending" | null>(null);
  return (
    <Modal opened title={title} onClose={onClose} closeOnClickOutside={false} size={size}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          setState("pending");
          onSubmit().then(onClose, setState);
        }}
      >
        <Stack>
          {children}
          <Failure error={state === "pending" ? null : state} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" color={danger ? "red" : undefined} loading={state === "pending"}>
              {submit}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}

interface DialogButtonProps extends Omit<ButtonProps, "children"> {
  label: string;
  "aria-label"?: string;
  children: (close: () => void) => ReactNode;
}

/** The dialog exists only while it is open, so it starts afresh each time. */
export function DialogButton({ label, children, ...button }: DialogButtonProps) {
  const [opener, setOpener] = useState<HTMLElement | null>(null);
  const close = () => {
    setOpener(null);
    opener?.focus();
  };
  return (
    <>
      <Button {...button} onClick={(event) => setOpener(event.currentTarget)}>
        {label}
      </Button>
      {opener && children(close)}
    </>
  );
}

interface ConfirmProps extends Omit<ButtonProps, "children"> {
  label: string;
  question: string;
  onConfirm: () => Promise<unknown>;
  children: ReactNode;
}

/** A button for what is hard to undo. Its children say what will happen. */
export function ConfirmButton({ label, question, onConfirm, children, ...button }: ConfirmProps) {
  return (
    <DialogButton variant="default" {...button} label={label}>
      {(close) => (
        <FormDialog title={question} submit={label} danger onSubmit={onConfirm} onClose={close}>
          <Text>{children}</Text>
        </FormDialog>
      )}
    </DialogButton>
  );
}
