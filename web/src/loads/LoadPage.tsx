import type { LoadInput, Proposal } from "#operations";
import { Button, Group, List, MultiSelect, NativeSelect, Radio, Select, Stack, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { NeedsRole } from "../access/NeedsRole";
import { gql } from "../api/client";
import { useChange, useData } from "../api/hooks";
import { trailOf } from "../catalog/assets";
import { DEPOTS } from "../pipelines/resources";
import { paths } from "../shell/paths";
import { useParam } from "../shell/useParam";
import { Page, Panel, Split, WITH_ASIDE } from "../ui/layout";
import { Empty, Failure, Loaded, Loading, NotFound, Notice } from "../ui/states";
import { Detail } from "../ui/text";
import { Masks } from "./Masks";

const SUBJECT = gql(`query LoadSubject($fqn: String!) { dataset(fqn: $fqn) { fqn name path columns { name } } }`);
const PROPOSAL = gql(
  `fragment Proposal on LoadProposal { name table strategy key cursor masks { column mask } reasons }`,
);
const PROPOSE = gql(`query ProposeLoad($input: LoadInput!) { proposeLoad(input: $input) { ...Proposal } }`, PROPOSAL);
const NAMESAKE = gql(
  `query LoadNamesake($name: String!) { pipeline(name: $name) { schedules { inline crons timezone } } }`,
);
const REGISTER = gql(
  `mutation LoadDataset($input: LoadInput!) { loadDataset(input: $input, run: false) { pipeline { name } } }`,
);

type Choices = Omit<LoadInput, "fqn" | "depot">;

const STRATEGIES = [
  { value: "replace", label: "Replace", description: "Rewrites the target" },
  { value: "append", label: "Append", description: "Adds rows" },
  { value: "merge", label: "Merge", description: "Updates rows by key" },
];

function Fields({
  proposal,
  columns,
  choices,
  choose,
}: {
  proposal: Proposal;
  columns: string[];
  choices: Choices;
  choose: (change: Choices) => void;
}) {
  const strategy = choices.strategy ?? proposal.strategy;
  return (
    <>
      <Group grow>
        <TextInput
          label="Target table"
          required
          value={choices.table ?? proposal.table}
          onChange={(event) => choose({ table: event.target.value })}
        />
        <TextInput
          label="Pipeline name"
          required
          value={choices.name ?? proposal.name}
          onChange={(event) => choose({ name: event.target.value })}
        />
      </Group>
      <Radio.Group label="Strategy" value={strategy} onChange={(strategy) => choose({ strategy })}>
        <Group grow align="flex-start" mt={6}>
          {STRATEGIES.map((each) => (
            <Radio key={each.value} {...each} />
          ))}
        </Group>
      </Radio.Group>
      <Group grow align="flex-start">
        <MultiSelect
          label="Key"
          description="The columns that identify a row"
          searchable
          limit={50}
          data={columns}
          value={choices.key ?? proposal.key}
          onChange={(key) => choose({ key })}
        />
        <Select
          label="Cursor"
          description="A column that only grows"
          placeholder="None: read every row"
          searchable
          clearable
          limit={50}
          disabled={strategy === "replace"}
          data={columns}
          value={(choices.cursor ?? proposal.cursor) || null}
          onChange={(cursor) => choose({ cursor: cursor ?? "" })}
        />
      </Group>
      <Masks columns={columns} masks={choices.masks ?? proposal.masks} onChange={(masks) => choose({ masks })} />
    </>
  );
}

/** Whatever the person has not touched follows the server's proposal, which follows what they have. */
function Form({
  fqn,
  columns,
  depots,
}: {
  fqn: string;
  columns: string[];
  depots: { value: string; label: string }[];
}) {
  const [chosenDepot, setDepot] = useParam("depot", { replace: true });
  const depot = chosenDepot || (depots[0]?.value ?? "");
  const [choices, setChoices] = useState<Choices>({});
  const [settled] = useDebouncedValue(choices, 250);
  const trial = useData(PROPOSE, { input: { fqn, depot, ...settled } }, { keepPrevious: true });
  // The fields stay while a half-typed choice is refused.
  const [proposal, setProposal] = useState<Proposal>();
  if (trial.data && trial.data.proposeLoad !== proposal) setProposal(trial.data.proposeLoad);

  const name = choices.name ?? proposal?.name ?? "";
  const namesake = useData(NAMESAKE, { name }, { enabled: name !== "" }).data?.pipeline;
  const register = useChange(REGISTER);
  const [, navigate] = useLocation();
  const save = () => {
    const { crons, timezone } = namesake?.schedules.find(({ inline }) => inline) ?? {};
    const input = { fqn, depot, crons, timezone, ...choices };
    register.mutate(
      { input },
      { onSuccess: ({ loadDataset }) => navigate(paths.pipeline(loadDataset.pipeline.name, "plan")) },
    );
  };
  return (
    <Split columns={WITH_ASIDE}>
      <Panel>
        <Stack
          component="form"
          onSubmit={(event) => {
            event.preventDefault();
            save();
          }}
        >
          <NativeSelect
            label="Destination"
            data={depots}
            value={depot}
            onChange={(event) => setDepot(event.target.value)}
          />
          {proposal ? (
            <Fields
              proposal={proposal}
              columns={columns}
              choices={choices}
              choose={(change) => setChoices({ ...choices, ...change })}
            />
          ) : (
            !trial.error && <Loading />
          )}
          {namesake && register.isIdle && (
            <Notice tone="warn">
              The pipeline <Link href={paths.pipeline(name)}>{name}</Link> exists. Saving gives it these settings in
              place of its own, and keeps its schedule.
            </Notice>
          )}
          <Failure error={trial.error ?? register.error} />
          <Group>
            <Button type="submit" disabled={!proposal} loading={register.isPending}>
              Save and see the plan
            </Button>
            <Detail>No rows move until you run or schedule it.</Detail>
          </Group>
        </Stack>
      </Panel>
      {proposal && proposal.reasons.length > 0 && (
        <Panel title="Why Cairn proposes this">
          <List size="sm" spacing={6} c="dimmed">
            {proposal.reasons.map((reason) => (
              <List.Item key={reason}>{reason}</List.Item>
            ))}
          </List>
        </Panel>
      )}
    </Split>
  );
}

function Destinations({ fqn, columns }: { fqn: string; columns: string[] }) {
  return (
    <Loaded query={useData(DEPOTS, {})}>
      {({ resources }) => {
        const depots = resources.nodes
          .filter(({ writable }) => writable)
          .map(({ name, depotType }) => ({ value: name, label: `${name} (${depotType ?? "depot"})` }));
        return depots.length > 0 ? (
          <Form fqn={fqn} columns={columns} depots={depots} />
        ) : (
          <Panel>
            <Empty
              title="There is nowhere to load it yet"
              action={
                <Button component={Link} href="/settings/depots">
                  Add a depot
                </Button>
              }
            >
              A load writes to a depot, which is a named connection that may write.
            </Empty>
          </Panel>
        );
      }}
    </Loaded>
  );
}

export default function LoadPage({ fqn }: { fqn: string }) {
  return (
    <Loaded query={useData(SUBJECT, { fqn })}>
      {({ dataset }) =>
        dataset === null ? (
          <NotFound what={`dataset ${fqn}`} />
        ) : (
          <Page
            title={`Load ${dataset.name}`}
            trail={[...trailOf(dataset.path), { label: dataset.name, href: paths.dataset(dataset.fqn) }]}
          >
            <NeedsRole least="ADMIN">
              <Destinations fqn={dataset.fqn} columns={dataset.columns.map(({ name }) => name)} />
            </NeedsRole>
          </Page>
        )
      }
    </Loaded>
  );
}
