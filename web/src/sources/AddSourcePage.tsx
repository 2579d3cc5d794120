import { Box, Button, Chip, Group, Stack, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { NeedsRole } from "../access/NeedsRole";
import { gql, request } from "../api/client";
import { cache } from "../api/hooks";
import { RUN_PIPELINE } from "../pipelines/resources";
import { paths } from "../shell/paths";
import { Page, Panel, Split } from "../ui/layout";
import { Failure } from "../ui/states";
import { Detail } from "../ui/text";
import { ConnectionReport, useConnectionTest } from "./ConnectionReport";
import { CrawlFields, filterOf, SHALLOW } from "./CrawlFields";
import { SYSTEMS, type Values } from "./systems";

const ADD = gql(`mutation AddSource($input: SourceInput!) { addSource(input: $input) { name source { name } } }`);

function Form() {
  const [system, setSystem] = useState(SYSTEMS[0]);
  const [values, setValues] = useState<Values>({});
  const [name, setName] = useInputState("");
  const [choices, setChoices] = useState(SHALLOW);
  const test = useConnectionTest();
  const [, navigate] = useLocation();
  const address = system.address(values);

  const add = useMutation({
    mutationFn: async () => {
      const filters = {
        databases: filterOf(choices.database),
        schemas: filterOf(choices.schema),
        tables: filterOf(choices.table),
      };
      const input = {
        address,
        name: name.trim() || null,
        deep: choices.deep,
        queryLog: choices.queryLog.trim() || null,
        ...filters,
      };
      const { addSource: pipeline } = await request(ADD, { input });
      await request(RUN_PIPELINE, { name: pipeline.name });
      navigate(pipeline.source ? paths.source(pipeline.source.name) : paths.pipeline(pipeline.name));
      await cache.invalidateQueries();
    },
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        add.mutate();
      }}
    >
      <Stack>
        <Panel title="Connection">
          <Stack>
            <Group gap={6} role="radiogroup" aria-label="System">
              {SYSTEMS.map((each) => (
                <Chip
                  key={each.label}
                  type="radio"
                  name="system"
                  radius={6}
                  variant={each === system ? "filled" : "outline"}
                  checked={each === system}
                  onChange={() => setSystem(each)}
                >
                  {each.label}
                </Chip>
              ))}
            </Group>
            <Split columns={system.fields.length > 1 ? undefined : "minmax(0, 1fr)"}>
              {system.fields.map(({ name, label, placeholder, optional, secret }) => (
                <TextInput
                  key={name}
                  label={label}
                  placeholder={placeholder}
                  required={!optional}
                  type={secret ? "password" : "text"}
                  autoComplete={secret ? "new-password" : "off"}
                  value={values[name] ?? ""}
                  onChange={(event) => setValues({ ...values, [name]: event.target.value })}
                />
              ))}
            </Split>
            <Group>
              <Button
                variant="default"
                loading={test.isPending}
                onClick={(event) => event.currentTarget.form?.reportValidity() && test.mutate(address)}
              >
                Test connection
              </Button>
              <Detail>{system.hint}</Detail>
            </Group>
            {test.variables === address && <ConnectionReport test={test} />}
          </Stack>
        </Panel>
        <Panel title="Crawl">
          <Stack>
            <TextInput
              label="Source name"
              description="The first part of every dataset's name"
              placeholder="Made from the address if left empty"
              value={name}
              onChange={setName}
            />
            <CrawlFields value={choices} onChange={setChoices} />
          </Stack>
        </Panel>
        <Failure error={add.error} />
        <div>
          <Button type="submit" loading={add.isPending}>
            Add and crawl
          </Button>
        </div>
      </Stack>
    </form>
  );
}

/** An empty catalog shows this as its home page. */
export default function AddSourcePage({ first }: { first?: boolean }) {
  return (
    <Box maw={780}>
      <Page
        title={first ? "Add your first source" : "Add a source"}
        trail={first ? undefined : [{ label: "Sources", href: "/sources" }]}
        lead="Cairn only reads it, and stores any password encrypted."
      >
        <NeedsRole least="ADMIN">
          <Form />
        </NeedsRole>
      </Page>
    </Box>
  );
}
