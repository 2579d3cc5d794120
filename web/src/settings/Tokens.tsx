import type { Role } from "#operations";
import { Group, NativeSelect, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useState } from "react";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { useChange, usePages } from "../api/hooks";
import { ConfirmButton, DialogButton, FormDialog } from "../ui/dialogs";
import { sentence } from "../ui/format";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Empty, Notice, Paged } from "../ui/states";
import { CopyIcon, Muted, Time } from "../ui/text";
import { RoleSelect } from "./RoleSelect";

const TOKENS = gql(
  `query ApiTokens($after: String) {
  tokens(after: $after) { nodes { name role user expiresAt lastUsedAt } totalCount pageInfo { ...More } }
}`,
  MORE,
);
const CREATE = gql(`mutation CreateToken($name: String!, $role: Role, $expiresIn: String) {
  createToken(name: $name, role: $role, expiresIn: $expiresIn) { value }
}`);
const REVOKE = gql(`mutation RevokeToken($name: String!) { revokeToken(name: $name) }`);

const LIFETIMES = [
  { value: "30d", label: "In 30 days" },
  { value: "90d", label: "In 90 days" },
  { value: "365d", label: "In a year" },
  { value: "", label: "Never" },
];

function NewToken({ onIssued, onClose }: { onIssued: (value: string) => void; onClose: () => void }) {
  const [name, setName] = useInputState("");
  const [role, setRole] = useState<Role>("VIEWER");
  const [lifetime, setLifetime] = useInputState("90d");
  const create = useChange(CREATE);
  const submit = async () =>
    onIssued((await create.mutateAsync({ name, role, expiresIn: lifetime || null })).createToken.value);
  return (
    <FormDialog title="New token" submit="Create" onSubmit={submit} onClose={onClose}>
      <TextInput label="Name" description="What will use it" required data-autofocus value={name} onChange={setName} />
      <RoleSelect value={role} onChange={setRole} />
      <NativeSelect label="Expires" data={LIFETIMES} value={lifetime} onChange={setLifetime} />
    </FormDialog>
  );
}

const orNever = (instant: string | null) => (instant ? <Time of={instant} /> : <Muted>Never</Muted>);

export function Tokens() {
  const pages = usePages(TOKENS, {}, (data) => data.tokens);
  const revoke = useChange(REVOKE);
  const [issued, setIssued] = useState("");
  return (
    <>
      {issued && (
        <Notice tone="good" action={<CopyIcon what="token" value={issued} />}>
          Copy the token now. It cannot be shown again.{"\n"}
          <code>{issued}</code>
        </Notice>
      )}
      <Panel
        title="API tokens"
        flush
        actions={
          <DialogButton size="xs" label="New token">
            {(close) => <NewToken onIssued={setIssued} onClose={close} />}
          </DialogButton>
        }
      >
        <Paged
          pages={pages}
          empty={
            <Empty title="No tokens yet">
              Programs send one as <code>Authorization: Bearer</code>, and commands take it from{" "}
              <code>CAIRN_TOKEN</code>.
            </Empty>
          }
        >
          {(tokens) => (
            <Grid headings={["Name", "Role", "Acts as", "Expires", "Last used", ""]}>
              {tokens.map(({ name, role, user, expiresAt, lastUsedAt }) => (
                <GridRow
                  key={name}
                  cells={[
                    name,
                    sentence(role),
                    user ?? <Muted>Itself</Muted>,
                    orNever(expiresAt),
                    orNever(lastUsedAt),
                    <Group justify="flex-end">
                      <ConfirmButton
                        size="xs"
                        label="Revoke"
                        question={`Revoke ${name}?`}
                        onConfirm={() => revoke.mutateAsync({ name })}
                      >
                        Whatever uses it is refused from now on.
                      </ConfirmButton>
                    </Group>,
                  ]}
                />
              ))}
            </Grid>
          )}
        </Paged>
      </Panel>
    </>
  );
}
