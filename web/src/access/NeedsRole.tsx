import type { Role } from "#operations";
import type { ReactNode } from "react";
import { words } from "../ui/format";
import { Panel } from "../ui/layout";
import { Empty } from "../ui/states";
import { useCan } from "./session";

export function NeedsRole({ least, children }: { least: Role; children: ReactNode }) {
  return useCan(least) ? (
    children
  ) : (
    <Panel>
      <Empty title={`This needs the role ${words(least)}`}>An admin can change your role under Settings.</Empty>
    </Panel>
  );
}
