import type { LinkEvidence } from "#operations";
import { CloseButton, Group, Stack, Title } from "@mantine/core";
import { Link } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { useChange, useData } from "../api/hooks";
import { paths } from "../shell/paths";
import { ConfirmButton } from "../ui/dialogs";
import { sentence, words } from "../ui/format";
import { Facts } from "../ui/layout";
import { Loaded, Notice } from "../ui/states";
import { Chip, Code, Detail, FullName, Muted, Prose, Time } from "../ui/text";
import type { Ends } from "./graph";
import classes from "./Lineage.module.css";

const EVIDENCE = gql(`fragment LinkEvidence on Evidence { origin statement problem firstSeen lastSeen run { id } }`);
const LINK = gql(
  `query LineageLink($upstream: String!, $downstream: String!) {
  datasetLink(upstream: $upstream, downstream: $downstream) { rowUses { clause column { name } } evidence { ...LinkEvidence } }
  column(fqn: $downstream) { sources { column { fqn } role expression evidence { ...LinkEvidence } } }
}`,
  EVIDENCE,
);
const REMOVE = gql(`mutation RemoveLineage($upstream: String!, $downstream: String!) {
  removeLineage(upstream: $upstream, downstream: $downstream) { id }
}`);

const ORIGINS = {
  VIEW: "View SQL",
  QUERY_LOG: "Query log",
  LOAD: "A load that Cairn ran",
  SOURCE: "The source's lineage records",
  OPENLINEAGE: "OpenLineage event",
  DBT: "dbt project",
  MANUAL: "Added by hand",
};

function Statement({ of: { origin, statement, problem, firstSeen, lastSeen, run } }: { of: LinkEvidence }) {
  return (
    <Stack gap={6}>
      <Group justify="space-between">
        <Chip tone="info">{ORIGINS[origin]}</Chip>
        {run && <Link href={paths.run(run.id)}>Run {run.id}</Link>}
      </Group>
      <Detail>
        First seen <Time of={firstSeen} />, last seen <Time of={lastSeen} />
      </Detail>
      {problem && <Notice tone="warn">Understood in part: {problem}</Notice>}
      {statement && (origin === "MANUAL" ? <Prose plain>{statement}</Prose> : <Code language="sql">{statement}</Code>)}
    </Stack>
  );
}

export function EvidencePanel({ ends, onClose }: { ends: Ends; onClose: () => void }) {
  const remove = useChange(REMOVE);
  const canEdit = useCan("EDITOR");
  return (
    <Stack component="aside" aria-label="Evidence" className={classes.aside} tabIndex={0}>
      <Group justify="space-between">
        <Title order={3}>Evidence</Title>
        <CloseButton aria-label="Close the evidence" onClick={onClose} />
      </Group>
      <Loaded query={useData(LINK, ends)}>
        {({ datasetLink, column }) => {
          const columnLink = column?.sources.find((source) => source.column.fqn === ends.upstream);
          const evidence = (datasetLink ?? columnLink)?.evidence;
          if (evidence === undefined) return <Muted>These two are not linked.</Muted>;
          return (
            <>
              <Facts
                of={{
                  From: <FullName of={ends.upstream} />,
                  To: <FullName of={ends.downstream} />,
                  Role: columnLink && sentence(columnLink.role),
                  Expression: columnLink?.expression && <code>{columnLink.expression}</code>,
                  "Rows chosen by": datasetLink?.rowUses
                    .map((use) => `${use.column.name} (${words(use.clause)})`)
                    .join(", "),
                }}
              />
              {evidence.map((each, index) => (
                <Statement key={index} of={each} />
              ))}
              {canEdit && (
                <div>
                  <ConfirmButton
                    size="xs"
                    label="Remove link"
                    question="Remove this link?"
                    onConfirm={() => remove.mutateAsync(ends).then(onClose)}
                  >
                    No crawl or load brings it back, and sensitive tags stop following it. Adding it by hand restores
                    it.
                  </ConfirmButton>
                </div>
              )}
            </>
          );
        }}
      </Loaded>
    </Stack>
  );
}
