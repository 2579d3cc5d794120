import { Button, Menu } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { LogOut, User } from "lucide-react";
import { sentence } from "../ui/format";
import { signOut, useSession } from "./session";

export function Account() {
  const session = useSession().data;
  const leave = useMutation({ mutationFn: signOut });
  return (
    session?.signInRequired &&
    session.role && (
      <Menu position="bottom-end" width={200} closeOnItemClick={false} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button variant="default" maw={200} leftSection={<User />}>
            {session.name}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>{leave.error?.message ?? sentence(session.role)}</Menu.Label>
          <Menu.Item leftSection={<LogOut />} onClick={() => leave.mutate()}>
            Sign out
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    )
  );
}
