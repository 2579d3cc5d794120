import { Stack } from "@mantine/core";
import { gql } from "../api/client";
import { useData } from "../api/hooks";
import { sentence } from "../ui/format";
import { Facts, Grid, GridRow, Panel } from "../ui/layout";
import { Loaded, Notice } from "../ui/states";
import { CURSOR, cursorText, DIFFERENCE, MaskChips, TargetChanges, Warnings } from "./facts";

const PLAN = gql(
  `query Plan($pipeline: String!) {
  plan(pipeline: $pipeline) {
    strategy sources targets key cursor { ...CursorBounds } schemaChanges { ...TargetDifference } masks { column mask }
    breakages { kind name cause } held holds warnings
  }
}`,
  CURSOR,
  DIFFERENCE,
);

export function Plan({ pipeline }: { pipeline: string }) {
  return (
    <Stack>
      <Loaded query={useData(PLAN, { pipeline }, { costly: true })}>
        {({ plan }) => (
          <>
            {plan.held && (
              <Notice tone="warn">
                <strong>A run would be held.</strong> {plan.holds.join("\n")}
              </Notice>
            )}
            <Warnings of={plan.warnings} />
            <Panel title="What the next run would do">
              <Facts
                of={{
                  Read: plan.sources.join(", "),
                  Write: plan.targets.join(", "),
                  Strategy: sentence(plan.strategy),
                  Key: plan.key.join(", "),
                  Rows: cursorText(plan.cursor) ?? "All",
                  Masks: <MaskChips masks={plan.masks} />,
                  Columns: plan.schemaChanges.length === 0 && "No change",
                }}
              />
            </Panel>
            {plan.breakages.length > 0 && (
              <Panel title="What it would break" flush>
                <Grid headings={["Name", "Kind", "Cause"]}>
                  {plan.breakages.map(({ name, kind, cause }, index) => (
                    <GridRow key={index} cells={[name, sentence(kind), cause]} />
                  ))}
                </Grid>
              </Panel>
            )}
            <TargetChanges changes={plan.schemaChanges} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}
