import type { Role } from "#operations";
import { Button } from "@mantine/core";
import { Braces } from "lucide-react";
import type { ReactNode } from "react";
import { Redirect } from "wouter";
import { NeedsRole } from "../access/NeedsRole";
import { useCan } from "../access/session";
import { Page, Tabs } from "../ui/layout";
import { AuditTrail } from "./AuditTrail";
import { CsvSettings } from "./CsvSettings";
import { Depots } from "./Depots";
import { Secrets } from "./Secrets";
import { Tokens } from "./Tokens";
import { Users } from "./Users";

const SECTIONS: { name: string; label: string; least: Role; View: () => ReactNode }[] = [
  { name: "depots", label: "Depots", least: "VIEWER", View: Depots },
  { name: "secrets", label: "Secrets", least: "ADMIN", View: Secrets },
  { name: "users", label: "Users", least: "ADMIN", View: Users },
  { name: "tokens", label: "Tokens", least: "ADMIN", View: Tokens },
  { name: "csv", label: "Import and export", least: "VIEWER", View: CsvSettings },
  { name: "audit", label: "Audit trail", least: "ADMIN", View: AuditTrail },
];

export default function SettingsPage({ tab }: { tab?: string }) {
  const isAdmin = useCan("ADMIN");
  const section = SECTIONS.find(({ name }) => name === tab);
  if (section === undefined) return <Redirect to="/settings/depots" replace />;
  return (
    <Page
      title="Settings"
      actions={
        <Button component="a" href="/graphiql" variant="default" leftSection={<Braces />}>
          Explore the API
        </Button>
      }
    >
      <Tabs
        tabs={SECTIONS.filter(({ least }) => isAdmin || least === "VIEWER").map(({ name, label }) => ({
          label,
          href: `/settings/${name}`,
        }))}
      />
      <NeedsRole least={section.least}>
        <section.View />
      </NeedsRole>
    </Page>
  );
}
