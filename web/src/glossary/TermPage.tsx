import { Button, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useLocation } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { ASSET_REF, MORE } from "../api/fragments";
import { useChange, usePages } from "../api/hooks";
import { AssetPicker } from "../catalog/AssetPicker";
import { AssetLink } from "../catalog/assets";
import { LINK_TERM, UNLINK_TERM } from "../catalog/curation";
import { ProseEditor } from "../catalog/ProseEditor";
import { paths } from "../shell/paths";
import { ConfirmButton, DialogButton, FormDialog } from "../ui/dialogs";
import { Page, Panel, Row } from "../ui/layout";
import { Empty, Failure, Loaded, NotFound, Paged } from "../ui/states";
import { Time } from "../ui/text";

const TERM = gql(
  `query TermPage($name: String!, $after: String) {
  term(name: $name) { name definition version editedAt assets(after: $after) { nodes { ...AssetRef } totalCount pageInfo { ...More } } }
}`,
  ASSET_REF,
  MORE,
);
const UPDATE = gql(`mutation UpdateTerm($name: String!, $newName: String, $definition: String, $version: Long) {
  updateTerm(name: $name, newName: $newName, definition: $definition, expectedVersion: $version) { name }
}`);
const DELETE = gql(`mutation DeleteTerm($name: String!) { deleteTerm(name: $name) }`);

function Rename({ name, onClose }: { name: string; onClose: () => void }) {
  const [newName, setNewName] = useInputState(name);
  const update = useChange(UPDATE);
  const [, navigate] = useLocation();
  const submit = async () =>
    navigate(paths.term((await update.mutateAsync({ name, newName })).updateTerm.name), { replace: true });
  return (
    <FormDialog title="Rename the term" submit="Rename" onSubmit={submit} onClose={onClose}>
      <TextInput label="Name" required data-autofocus value={newName} onChange={setNewName} />
    </FormDialog>
  );
}

function LinkAsset({ term, onClose }: { term: string; onClose: () => void }) {
  const [fqn, setFqn] = useInputState("");
  const link = useChange(LINK_TERM);
  return (
    <FormDialog
      title={`Link ${term}`}
      submit="Link"
      size="lg"
      onSubmit={() => link.mutateAsync({ fqn, term })}
      onClose={onClose}
    >
      <AssetPicker label="Dataset or column" required data-autofocus value={fqn} onChange={setFqn} />
    </FormDialog>
  );
}

export default function TermPage({ name }: { name: string }) {
  const pages = usePages(TERM, { name }, (data) => data.term?.assets);
  const update = useChange(UPDATE);
  const remove = useChange(DELETE);
  const unlink = useChange(UNLINK_TERM);
  const canEdit = useCan("EDITOR");
  const [, navigate] = useLocation();
  const actions = canEdit && (
    <>
      <DialogButton label="Rename" variant="default">
        {(close) => <Rename name={name} onClose={close} />}
      </DialogButton>
      <ConfirmButton
        label="Delete"
        question={`Delete ${name}?`}
        onConfirm={() => remove.mutateAsync({ name }).then(() => navigate("/glossary"))}
      >
        Its definition and its links go. The linked datasets and columns stay.
      </ConfirmButton>
    </>
  );
  return (
    <Loaded query={pages}>
      {({ first: { term } }) =>
        term === null ? (
          <NotFound what={`term ${name}`} />
        ) : (
          <Page
            title={term.name}
            trail={[{ label: "Glossary", href: "/glossary" }]}
            lead={
              <>
                Edited <Time of={term.editedAt} />
              </>
            }
            actions={actions}
          >
            <Panel title="Definition">
              <ProseEditor
                what="definition"
                text={term.definition}
                onSave={(definition) => update.mutateAsync({ name, definition, version: term.version })}
              />
            </Panel>
            <Failure error={unlink.error} />
            <Panel
              flush
              title="Linked assets"
              actions={
                canEdit && (
                  <DialogButton label="Link an asset" size="xs" variant="default">
                    {(close) => <LinkAsset term={term.name} onClose={close} />}
                  </DialogButton>
                )
              }
            >
              <Paged pages={pages} empty={<Empty title="Nothing is linked yet" />}>
                {(assets) =>
                  assets.map((asset) => (
                    <Row key={asset.id}>
                      <AssetLink asset={asset} />
                      {canEdit && (
                        <Button
                          size="xs"
                          variant="subtle"
                          onClick={() => unlink.mutate({ fqn: asset.fqn, term: name })}
                        >
                          Unlink
                        </Button>
                      )}
                    </Row>
                  ))
                }
              </Paged>
            </Panel>
          </Page>
        )
      }
    </Loaded>
  );
}
