import { Button, Group } from "@mantine/core";
import { Link } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { useChange, usePages } from "../api/hooks";
import { DELETE_RESOURCE } from "../pipelines/resources";
import { withQuery } from "../shell/paths";
import { useParam } from "../shell/useParam";
import { ConnectionReport, useConnectionTest } from "../sources/ConnectionReport";
import { ConfirmButton } from "../ui/dialogs";
import { Grid, GridRow, Panel } from "../ui/layout";
import { onDemand } from "../ui/onDemand";
import { Empty, Paged } from "../ui/states";
import { Chip, Detail, Muted } from "../ui/text";

const ResourceEditor = onDemand(() => import("../pipelines/ResourceEditor"));

const DEPOTS = gql(
  `query Depots($after: String) {
  resources(kind: DEPOT, after: $after) { nodes { name description yaml depotType writable usedBy } totalCount pageInfo { ...More } }
}`,
  MORE,
);

/** No depot can have this name. */
const NEW = "*";

const TEMPLATE = `name: warehouse
version: v2alpha
type: depot
spec:
  type: postgresql
  spec: { host: localhost, port: 5432, database: warehouse }
  secrets:
    # A secret with the keys username and password. Loads need the purpose rw; crawls only scan.
    - { id: warehouse-login, purpose: rw }
`;

const editPath = (edit: string) => withQuery("/settings/depots", { edit });

export function Depots() {
  const pages = usePages(DEPOTS, {}, (data) => data.resources);
  const [edited, setEdited] = useParam("edit");
  const test = useConnectionTest();
  const remove = useChange(DELETE_RESOURCE);
  const isAdmin = useCan("ADMIN");

  const yaml = edited === NEW ? TEMPLATE : pages.data?.nodes.find(({ name }) => name === edited)?.yaml;
  if (isAdmin && yaml !== undefined) {
    return <ResourceEditor key={edited} yaml={yaml} onApplied={() => setEdited(null)} />;
  }
  const actions = (name: string) => (
    <Group gap={6} justify="flex-end" wrap="nowrap">
      <Button
        size="xs"
        variant="default"
        loading={test.isPending && test.variables === `dataos://${name}`}
        onClick={() => test.mutate(`dataos://${name}`)}
      >
        Test
      </Button>
      <Button size="xs" variant="default" component={Link} href={editPath(name)}>
        Edit
      </Button>
      <ConfirmButton
        size="xs"
        label="Delete"
        question={`Delete ${name}?`}
        onConfirm={() => remove.mutateAsync({ kind: "DEPOT", name })}
      >
        Only the connection goes. No data is touched.
      </ConfirmButton>
    </Group>
  );
  return (
    <>
      <Panel
        title="Depots"
        flush
        actions={
          isAdmin && (
            <Button size="xs" component={Link} href={editPath(NEW)}>
              New depot
            </Button>
          )
        }
      >
        <Paged
          pages={pages}
          empty={
            <Empty title="No depots yet">
              A depot is a named connection. Pipelines share it, and loads write to it.
            </Empty>
          }
        >
          {(depots) => (
            <Grid headings={["Name", "System", "Access", "Used by", ""]}>
              {depots.map(({ name, description, depotType, writable, usedBy }) => (
                <GridRow
                  key={name}
                  cells={[
                    <>
                      {name}
                      <Detail>{description}</Detail>
                    </>,
                    depotType,
                    <Chip>{writable ? "Read and write" : "Read"}</Chip>,
                    <Muted>{usedBy.join(", ")}</Muted>,
                    isAdmin && actions(name),
                  ]}
                />
              ))}
            </Grid>
          )}
        </Paged>
      </Panel>
      {(test.data ?? test.error) && (
        <Panel title={`Test of ${test.variables}`}>
          <ConnectionReport test={test} />
        </Panel>
      )}
    </>
  );
}
