import type { TreeContainer } from "#operations";
import { Button, Group } from "@mantine/core";
import { Link } from "wouter";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { useData, usePages } from "../api/hooks";
import { paths } from "../shell/paths";
import { number, sentence } from "../ui/format";
import { Facts, Grid, GridRow, Page, Panel, Row, Split } from "../ui/layout";
import { Empty, Loaded, NotFound, Paged } from "../ui/states";
import { Chip, Detail, Muted, Time } from "../ui/text";
import { KindIcon, TagChips, trailOf } from "./assets";
import { CURATED, Description, Owners, Tags } from "./curation";
import { CHILDREN, CONTAINER_ICONS, SOURCES, Tree } from "./Tree";

const CONTAINER = gql(
  `query ContainerPage($fqn: String!) {
  container(fqn: $fqn) { ...Curated name path kind engine retired source { name } }
}`,
  CURATED,
);
const DATASETS = gql(
  `query ContainerDatasets($fqn: String!, $after: String) {
  container(fqn: $fqn) {
    datasets(after: $after) {
      nodes { id fqn name kind description tags { name sensitive } estimatedRows profile { rowCount rowCountExact } changedAt }
      totalCount pageInfo { ...More }
    }
  }
}`,
  MORE,
);

function ContainerRows({ containers }: { containers: (TreeContainer & { description: string | null })[] }) {
  return containers.map(({ id, fqn, name, kind, description }) => {
    const Icon = CONTAINER_ICONS[kind];
    return (
      <Row key={id}>
        <Group gap="sm" wrap="nowrap">
          <Icon color="var(--muted)" />
          <div>
            <Link href={paths.container(fqn)}>{name}</Link>
            <Detail lines={1}>{description}</Detail>
          </div>
        </Group>
        <Muted>{sentence(kind)}</Muted>
      </Row>
    );
  });
}

function Contents({ fqn }: { fqn: string }) {
  const children = usePages(CHILDREN, { fqn }, (data) => data.container?.children);
  const datasets = usePages(DATASETS, { fqn }, (data) => data.container?.datasets);
  const hasChildren = Boolean(children.data?.totalCount);
  return (
    <Panel title="Contents" flush>
      <Paged pages={children} empty={null}>
        {(nodes) => <ContainerRows containers={nodes} />}
      </Paged>
      <Paged pages={datasets} empty={!hasChildren && <Empty title="Nothing is catalogued here" />}>
        {(nodes) => (
          <Grid headings={["Dataset", "Rows", "Changed"]}>
            {nodes.map((dataset) => {
              const rows = dataset.profile?.rowCount ?? dataset.estimatedRows;
              return (
                <GridRow
                  key={dataset.id}
                  cells={[
                    <Group gap="sm" wrap="nowrap">
                      <KindIcon kind={dataset.kind} />
                      <div>
                        <Link href={paths.dataset(dataset.fqn)} style={{ fontWeight: 500, display: "block" }}>
                          {dataset.name}
                        </Link>
                        <Detail lines={1}>{dataset.description}</Detail>
                      </div>
                      <TagChips tags={dataset.tags} />
                    </Group>,
                    rows !== null && `${dataset.profile?.rowCountExact ? "" : "~"}${number(rows)}`,
                    <Muted>
                      <Time of={dataset.changedAt} />
                    </Muted>,
                  ]}
                />
              );
            })}
          </Grid>
        )}
      </Paged>
    </Panel>
  );
}

function Container({ fqn }: { fqn: string }) {
  return (
    <Loaded query={useData(CONTAINER, { fqn })}>
      {({ container }) =>
        container === null ? (
          <NotFound what={`source, database or schema ${fqn}`} />
        ) : (
          <Page
            title={container.name}
            trail={[{ label: "All sources", href: "/browse" }, ...trailOf(container.path)]}
            badges={
              <>
                <Chip>{sentence(container.kind)}</Chip>
                <Chip>{container.engine}</Chip>
                {container.retired && <Chip tone="warn">Retired</Chip>}
              </>
            }
            actions={
              <Button component={Link} href={paths.source(container.source.name)} variant="default">
                Crawls and coverage
              </Button>
            }
          >
            <Panel>
              <Facts
                of={{
                  About: <Description asset={container} />,
                  Owners: <Owners asset={container} />,
                  Tags: <Tags asset={container} />,
                }}
              />
            </Panel>
            <Contents fqn={container.fqn} />
          </Page>
        )
      }
    </Loaded>
  );
}

function AllSources() {
  const sources = usePages(SOURCES, {}, (data) => data.sources);
  return (
    <Page title="Browse" lead="Everything in the catalog, from source to table.">
      <Panel title="Sources" flush>
        <Paged
          pages={sources}
          empty={<Empty title="The catalog is empty" action={<Link href="/sources">Go to sources</Link>} />}
        >
          {(nodes) => <ContainerRows containers={nodes} />}
        </Paged>
      </Panel>
    </Page>
  );
}

export default function BrowsePage({ name }: { name: string }) {
  return (
    <Split slim columns="min(280px, 32%) minmax(0, 1fr)">
      <Panel flush>
        <Tree current={name} />
      </Panel>
      <div>{name ? <Container key={name} fqn={name} /> : <AllSources />}</div>
    </Split>
  );
}
