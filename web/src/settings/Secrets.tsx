import { Autocomplete, Checkbox, Group, Textarea, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { useChange, usePages } from "../api/hooks";
import { DELETE_RESOURCE } from "../pipelines/resources";
import { ConfirmButton, DialogButton, FormDialog } from "../ui/dialogs";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { Chip, Muted } from "../ui/text";

const SECRETS = gql(
  `query Secrets($after: String) {
  resources(kind: SECRET, after: $after) { nodes { name keys usedBy } totalCount pageInfo { ...More } }
}`,
  MORE,
);
const SET = gql(
  `mutation SetSecret($name: String!, $key: String!, $value: String!) { setSecret(name: $name, key: $key, value: $value) { name } }`,
);

function SetValue({ secret, onClose }: { secret?: { name: string; keys: string[] }; onClose: () => void }) {
  const [name, setName] = useInputState(secret?.name ?? "");
  const [key, setKey] = useInputState("");
  const [value, setValue] = useInputState("");
  const [severalLines, setSeveralLines] = useInputState(false);
  const set = useChange(SET);
  const field = {
    label: "Value",
    description: "Stored encrypted, and never shown again",
    required: true,
    value,
    onChange: setValue,
  };
  return (
    <FormDialog
      title={secret ? `Set a value in ${name}` : "New secret"}
      submit="Save"
      onSubmit={() => set.mutateAsync({ name, key, value })}
      onClose={onClose}
    >
      {!secret && <TextInput label="Name" required data-autofocus value={name} onChange={setName} />}
      <Autocomplete
        label="Key"
        required
        data={[...new Set([...(secret?.keys ?? []), "username", "password"])]}
        value={key}
        onChange={setKey}
      />
      {severalLines ? (
        <Textarea {...field} rows={5} spellCheck={false} />
      ) : (
        <TextInput {...field} type="password" autoComplete="new-password" />
      )}
      <Checkbox label="It has several lines, as a private key does" checked={severalLines} onChange={setSeveralLines} />
    </FormDialog>
  );
}

export function Secrets() {
  const pages = usePages(SECRETS, {}, (data) => data.resources);
  const remove = useChange(DELETE_RESOURCE);
  return (
    <Panel
      title="Secrets"
      flush
      actions={
        <DialogButton size="xs" label="New secret">
          {(close) => <SetValue onClose={close} />}
        </DialogButton>
      }
    >
      <Paged pages={pages} empty={<Empty title="No secrets yet">A secret holds the login that a depot uses.</Empty>}>
        {(secrets) => (
          <Grid headings={["Name", "Keys", "Used by", ""]}>
            {secrets.map((secret) => (
              <GridRow
                key={secret.name}
                cells={[
                  secret.name,
                  <Group gap={4}>
                    {secret.keys.map((key) => (
                      <Chip key={key}>{key}</Chip>
                    ))}
                  </Group>,
                  <Muted>{secret.usedBy.join(", ")}</Muted>,
                  <Group gap={6} justify="flex-end" wrap="nowrap">
                    <DialogButton size="xs" variant="default" label="Set a value">
                      {(close) => <SetValue secret={secret} onClose={close} />}
                    </DialogButton>
                    <ConfirmButton
                      size="xs"
                      label="Delete"
                      question={`Delete ${secret.name}?`}
                      onConfirm={() => remove.mutateAsync({ kind: "SECRET", name: secret.name })}
                    >
                      Its values cannot be recovered.
                    </ConfirmButton>
                  </Group>,
                ]}
              />
            ))}
          </Grid>
        )}
      </Paged>
    </Panel>
  );
}
