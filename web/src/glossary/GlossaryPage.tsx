import { Text, Textarea, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { Plus, Search } from "lucide-react";
import { useLocation } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { useChange, usePages } from "../api/hooks";
import { paths } from "../shell/paths";
import { useParam } from "../shell/useParam";
import { DialogButton, FormDialog } from "../ui/dialogs";
import { count } from "../ui/format";
import { Page, Panel } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { TermRow } from "./TermRow";

const TERMS = gql(
  `query Glossary($text: String, $after: String) {
  terms(text: $text, after: $after) {
    nodes { id name definition assets(first: 0) { totalCount } } totalCount pageInfo { ...More }
  }
}`,
  MORE,
);
const CREATE = gql(
  `mutation CreateTerm($name: String!, $definition: String!) { createTerm(name: $name, definition: $definition) { name } }`,
);

function NewTerm({ onClose }: { onClose: () => void }) {
  const [name, setName] = useInputState("");
  const [definition, setDefinition] = useInputState("");
  const create = useChange(CREATE);
  const [, navigate] = useLocation();
  const submit = async () => navigate(paths.term((await create.mutateAsync({ name, definition })).createTerm.name));
  return (
    <FormDialog title="New term" submit="Create" onSubmit={submit} onClose={onClose}>
      <TextInput label="Name" required data-autofocus value={name} onChange={setName} />
      <Textarea
        label="Definition"
        description="Markdown"
        autosize
        minRows={4}
        value={definition}
        onChange={setDefinition}
      />
    </FormDialog>
  );
}

export default function GlossaryPage() {
  const [text, setText] = useParam("q", { replace: true });
  const pages = usePages(TERMS, { text }, (data) => data.terms, { keepPrevious: true });
  return (
    <Page
      title="Glossary"
      lead="What the business's words mean, and where their data is."
      actions={
        useCan("EDITOR") && (
          <DialogButton label="New term" leftSection={<Plus />}>
            {(close) => <NewTerm onClose={close} />}
          </DialogButton>
        )
      }
    >
      <Panel
        flush
        title={pages.data ? count(pages.data.totalCount, "term") : "Terms"}
        actions={
          <TextInput
            size="xs"
            aria-label="Filter terms"
            placeholder="Filter terms"
            leftSection={<Search />}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        }
      >
        <Paged
          pages={pages}
          empty={
            <Empty title={text ? "No term matches" : "No terms yet"}>
              Define a word once and link it to datasets and columns. Search then finds them by it.
            </Empty>
          }
        >
          {(terms) =>
            terms.map((term) => (
              <TermRow key={term.id} term={term}>
                <Text c="dimmed" flex="none">
                  {count(term.assets.totalCount, "asset")}
                </Text>
              </TermRow>
            ))
          }
        </Paged>
      </Panel>
    </Page>
  );
}
