import type { Role } from "#operations";
import { NativeSelect } from "@mantine/core";

const ROLES: { value: Role; label: string }[] = [
  { value: "VIEWER", label: "Viewer: reads" },
  { value: "EDITOR", label: "Editor: also curates and runs pipelines" },
  { value: "ADMIN", label: "Admin: also manages connections and users" },
];

export function RoleSelect({ value, onChange }: { value: Role; onChange: (role: Role) => void }) {
  return (
    <NativeSelect label="Role" data={ROLES} value={value} onChange={(event) => onChange(event.target.value as Role)} />
  );
}
