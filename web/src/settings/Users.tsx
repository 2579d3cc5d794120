import type { Role, UserLine } from "#operations";
import { Group, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useState } from "react";
import { useSession } from "../access/session";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { useChange, usePages } from "../api/hooks";
import { ConfirmButton, DialogButton, FormDialog } from "../ui/dialogs";
import { sentence } from "../ui/format";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Empty, Notice, Paged } from "../ui/states";
import { Muted, Time } from "../ui/text";
import { RoleSelect } from "./RoleSelect";

const LINE = gql(`fragment UserLine on User { name role email local createdAt }`);
const USERS = gql(
  `query Users($after: String) { users(after: $after) { nodes { ...UserLine } totalCount pageInfo { ...More } } }`,
  LINE,
  MORE,
);
const ADD = gql(`mutation AddUser($name: String!, $password: String!, $role: Role, $email: String, $timezone: String) {
  addUser(name: $name, password: $password, role: $role, email: $email, timezone: $timezone) { name }
}`);
const UPDATE = gql(`mutation UpdateUser($name: String!, $password: String, $role: Role, $email: String) {
  updateUser(name: $name, password: $password, role: $role, email: $email) { name }
}`);
const REMOVE = gql(`mutation RemoveUser($name: String!) { removeUser(name: $name) { name } }`);

function UserDialog({ user, onClose }: { user?: UserLine; onClose: () => void }) {
  const first = useSession().data?.signInRequired === false;
  const [name, setName] = useInputState(user?.name ?? "");
  const [password, setPassword] = useInputState("");
  const [email, setEmail] = useInputState(user?.email ?? "");
  const [role, setRole] = useState<Role>(user?.role ?? (first ? "ADMIN" : "VIEWER"));
  const add = useChange(ADD);
  const update = useChange(UPDATE);
  const submit = () =>
    user
      ? update.mutateAsync({ name, role, email: email || null, password: password || null })
      : add.mutateAsync({
          name,
          role,
          email: email || null,
          password,
          timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
        });
  return (
    <FormDialog title={user ? `Edit ${name}` : "New user"} submit="Save" onSubmit={submit} onClose={onClose}>
      {first && <Notice tone="info">The first user is an admin. From then on everyone must sign in, you too.</Notice>}
      {!user && <TextInput label="Name" required data-autofocus autoComplete="off" value={name} onChange={setName} />}
      {user?.local !== false && (
        <TextInput
          label={user ? "New password" : "Password"}
          type="password"
          autoComplete="new-password"
          required={!user}
          value={password}
          onChange={setPassword}
        />
      )}
      {!first && <RoleSelect value={role} onChange={setRole} />}
      <TextInput
        label="E-mail"
        description="For notices about the datasets that they own"
        type="email"
        value={email}
        onChange={setEmail}
      />
    </FormDialog>
  );
}

export function Users() {
  const pages = usePages(USERS, {}, (data) => data.users);
  const remove = useChange(REMOVE);
  return (
    <Panel
      title="Users"
      flush
      actions={
        <DialogButton size="xs" label="New user">
          {(close) => <UserDialog onClose={close} />}
        </DialogButton>
      }
    >
      <Paged
        pages={pages}
        empty={
          <Empty title="No users yet">
            Until there is one, whoever is on this machine may do everything without signing in.
          </Empty>
        }
      >
        {(users) => (
          <Grid headings={["Name", "Role", "E-mail", "Signs in with", "Added", ""]}>
            {users.map((user) => (
              <GridRow
                key={user.name}
                cells={[
                  user.name,
                  sentence(user.role),
                  user.email,
                  user.local ? "Password" : "Single sign-on",
                  <Muted>
                    <Time of={user.createdAt} />
                  </Muted>,
                  <Group gap={6} justify="flex-end" wrap="nowrap">
                    <DialogButton size="xs" variant="default" label="Edit">
                      {(close) => <UserDialog user={user} onClose={close} />}
                    </DialogButton>
                    <ConfirmButton
                      size="xs"
                      label="Remove"
                      question={`Remove ${user.name}?`}
                      onConfirm={() => remove.mutateAsync({ name: user.name })}
                    >
                      Their tokens stop working. Their edits and schedules stay.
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
