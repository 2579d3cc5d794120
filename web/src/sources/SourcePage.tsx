import { Button, Checkbox, Group, Stack, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { Link, useLocation } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { useChange, useData } from "../api/hooks";
import { isActive } from "../runs/status";
import { paths } from "../shell/paths";
import { ConfirmButton, DialogButton, FormDialog } from "../ui/dialogs";
import { count } from "../ui/format";
import { Page, Panel, Split, WITH_ASIDE } from "../ui/layout";
import { Empty, Failure, Loaded, NotFound } from "../ui/states";
import { Chip } from "../ui/text";
import { Coverage, HISTORY_SEEN } from "./Coverage";
import { CRAWL, Crawl } from "./Crawl";

const SOURCE = gql(
  `query SourcePage($name: String!) {
  source(name: $name) {
    fqn name engine retired valuesHidden historyCoverage { ...HistorySeen } pipelines(first: 1000) { nodes { ...CrawlPipeline } }
  }
  datasets(source: $name, first: 0) { totalCount }
}`,
  HISTORY_SEEN,
  CRAWL,
);
const RENAME = gql(
  `mutation RenameSource($name: String!, $to: String!) { renameSource(name: $name, to: $to) { name } }`,
);
const DELETE = gql(`mutation DeleteSource($name: String!) { deleteSource(name: $name) { name } }`);
const HIDE = gql(
  `mutation HideValues($name: String!, $hidden: Boolean!) { setValuesHidden(source: $name, hidden: $hidden) { name } }`,
);

function Rename({ name, onClose }: { name: string; onClose: () => void }) {
  const [to, setTo] = useInputState(name);
  const rename = useChange(RENAME);
  const [, navigate] = useLocation();
  const submit = async () =>
    navigate(paths.source((await rename.mutateAsync({ name, to })).renameSource.name), { replace: true });
  return (
    <FormDialog title="Rename the source" submit="Rename" onSubmit={submit} onClose={onClose}>
      <TextInput
        label="Name"
        description="Old names and links go on working."
        required
        data-autofocus
        value={to}
        onChange={setTo}
      />
    </FormDialog>
  );
}

function Manage({ name, valuesHidden }: { name: string; valuesHidden: boolean }) {
  const hide = useChange(HIDE);
  const remove = useChange(DELETE);
  const [, navigate] = useLocation();
  return (
    <Panel title="Manage">
      <Stack>
        <Checkbox
          label="Hide profile values from viewers"
          description="They then see counts only."
          checked={hide.isPending ? hide.variables.hidden : valuesHidden}
          onChange={(event) => hide.mutate({ name, hidden: event.target.checked })}
        />
        <Failure error={hide.error} />
        <Group gap="xs">
          <DialogButton size="xs" variant="default" label="Rename">
            {(close) => <Rename name={name} onClose={close} />}
          </DialogButton>
          <ConfirmButton
            size="xs"
            label="Retire"
            question={`Retire ${name}?`}
            onConfirm={() => remove.mutateAsync({ name }).then(() => navigate("/sources"))}
          >
            Its datasets leave search and browsing. What people wrote is kept for a later crawl. Its pipelines must be
            deleted first.
          </ConfirmButton>
        </Group>
      </Stack>
    </Panel>
  );
}

export default function SourcePage({ name }: { name: string }) {
  const query = useData(
    SOURCE,
    { name },
    { pollWhile: ({ source }) => source?.pipelines.nodes.some(({ latestRun }) => isActive(latestRun)) ?? false },
  );
  const canManage = useCan("ADMIN");
  return (
    <Loaded query={query}>
      {({ source, datasets }) => {
        if (source === null) return <NotFound what={`source ${name}`} />;
        const crawls = source.pipelines.nodes.filter(({ type }) => type === "METADATA");
        return (
          <Page
            title={source.name}
            trail={[{ label: "Sources", href: "/sources" }]}
            badges={
              <>
                <Chip>{source.engine}</Chip>
                {source.retired && <Chip tone="warn">Retired</Chip>}
              </>
            }
            actions={
              <Button component={Link} variant="default" href={paths.container(source.fqn)}>
                Browse {count(datasets.totalCount, "dataset")}
              </Button>
            }
          >
            <Split columns={WITH_ASIDE}>
              <Stack>
                {crawls.length === 0 && (
                  <Panel>
                    <Empty title="Nothing crawls this source">
                      Cairn knows only what loads and other tools have reported. If Cairn can read this system, add it
                      as a source to see the rest.
                    </Empty>
                  </Panel>
                )}
                {crawls.map((pipeline) => (
                  <Crawl key={pipeline.id} pipeline={pipeline} />
                ))}
              </Stack>
              <Stack>
                <Coverage history={source.historyCoverage} />
                {canManage && <Manage name={source.name} valuesHidden={source.valuesHidden} />}
              </Stack>
            </Split>
          </Page>
        );
      }}
    </Loaded>
  );
}
