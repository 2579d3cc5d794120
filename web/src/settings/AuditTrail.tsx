import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { Detail, FullName, Time } from "../ui/text";

const TRAIL = gql(
  `query AuditTrail($after: String) {
  auditTrail(after: $after) { nodes { id time actor action subject detail } totalCount pageInfo { ...More } }
}`,
  MORE,
);

export function AuditTrail() {
  const pages = usePages(TRAIL, {}, (data) => data.auditTrail);
  return (
    <Panel flush>
      <Paged pages={pages} empty={<Empty title="Nothing has been changed yet" />}>
        {(entries) => (
          <Grid headings={["When", "Who", "Did", "To"]}>
            {entries.map(({ id, time, actor, action, subject, detail }) => (
              <GridRow
                key={id}
                cells={[
                  <Time of={time} />,
                  actor,
                  action,
                  <>
                    <FullName of={subject} />
                    <Detail lines={2}>{detail}</Detail>
                  </>,
                ]}
              />
            ))}
          </Grid>
        )}
      </Paged>
    </Panel>
  );
}
