import { Box, Button, Divider, Modal, Stack, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import icon from "../icon.svg";
import { useParam } from "../shell/useParam";
import { Page, Panel } from "../ui/layout";
import { Failure } from "../ui/states";
import { type Session, signIn, useSession } from "./session";

const PROVIDER_ERRORS = new Map([
  [
    "provider",
    new Error(
      "The identity provider did not complete the sign-in. Try again, or ask an admin to read the server's log.",
    ),
  ],
  ["refused", new Error("The identity provider knows you, but you have no access here. Ask an admin to add you.")],
]);

function SignIn({ session }: { session: Session }) {
  const [name, setName] = useInputState("");
  const [password, setPassword] = useInputState("");
  const [providerError] = useParam("error");
  const attempt = useMutation({ mutationFn: signIn });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        attempt.mutate({ name, password });
      }}
    >
      <Stack>
        {session.oidcUrl && (
          <>
            <Button component="a" href={session.oidcUrl} variant="default">
              Continue with single sign-on
            </Button>
            <Divider label="or" />
          </>
        )}
        <TextInput
          label="Name"
          required
          withAsterisk={false}
          autoFocus
          autoComplete="username"
          value={name}
          onChange={setName}
        />
        <TextInput
          label="Password"
          type="password"
          required
          withAsterisk={false}
          autoComplete="current-password"
          value={password}
          onChange={setPassword}
        />
        <Failure error={attempt.error ?? PROVIDER_ERRORS.get(providerError) ?? null} />
        <Button type="submit" loading={attempt.isPending}>
          Sign in
        </Button>
      </Stack>
    </form>
  );
}

/** Asks for sign-in at the address that was wanted. When a session ends, it asks over the page, which keeps its drafts. */
export function Gate({ children }: { children: ReactNode }) {
  const { data: session, error, refetch } = useSession();
  const [entered, setEntered] = useState(false);
  if (session?.role && !entered) setEntered(true);

  if (session && entered) {
    return (
      <>
        {children}
        {!session.role && (
          <Modal
            opened
            zIndex={400}
            title="Sign in to go on"
            size="sm"
            withCloseButton={false}
            onClose={() => undefined}
          >
            <SignIn session={session} />
          </Modal>
        )}
      </>
    );
  }
  return (
    <Box component="main" maw={380} mx="auto" px="md" pt="16vh">
      <Failure error={error} retry={refetch} />
      {session && (
        <>
          <img src={icon} alt="" width={40} height={40} />
          <Page title="Sign in to Cairn">
            <Panel>
              <SignIn session={session} />
            </Panel>
          </Page>
        </>
      )}
    </Box>
  );
}
