import type { CursorBounds, TargetDifference } from "#operations";
import { Group } from "@mantine/core";
import { gql } from "../api/client";
import { sentence } from "../ui/format";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Notice } from "../ui/states";
import { Chip } from "../ui/text";

export const CURSOR = gql(`fragment CursorBounds on CursorRange { column from to }`);
export const DIFFERENCE = gql(`fragment TargetDifference on TargetChange { table column kind before after }`);

export const cursorText = (cursor: CursorBounds | null) =>
  cursor &&
  [cursor.column, cursor.from !== null && `from ${cursor.from}`, cursor.to !== null && `up to ${cursor.to}`]
    .filter(Boolean)
    .join(" ");

export function MaskChips({ masks }: { masks: { column: string; mask: string }[] }) {
  return masks.length === 0 ? (
    "None"
  ) : (
    <Group gap={4}>
      {masks.map(({ column, mask }) => (
        <Chip key={column}>
          {column}: {mask}
        </Chip>
      ))}
    </Group>
  );
}

export const Warnings = ({ of }: { of: string[] }) =>
  of.map((warning) => (
    <Notice key={warning} tone="warn">
      {warning}
    </Notice>
  ));

export function TargetChanges({ changes }: { changes: TargetDifference[] }) {
  const severalTables = new Set(changes.map(({ table }) => table)).size > 1;
  return (
    changes.length > 0 && (
      <Panel title="Changes to the target" flush>
        <Grid headings={["Column", "Change", "Type"]}>
          {changes.map(({ table, column, kind, before, after }, index) => (
            <GridRow
              key={index}
              cells={[
                severalTables ? `${table}.${column}` : column,
                <Chip tone={kind === "DROPPED" ? "warn" : "good"}>
                  {kind === "DROPPED" ? "No longer filled" : sentence(kind)}
                </Chip>,
                <code>{[before, after].filter(Boolean).join(" → ")}</code>,
              ]}
            />
          ))}
        </Grid>
      </Panel>
    )
  );
}
