import { Button } from "@mantine/core";
import { Plus } from "lucide-react";
import { Link } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { isActive, LastRun, RUN_BRIEF } from "../runs/status";
import { paths } from "../shell/paths";
import { Grid, GridRow, Page, Panel } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { Detail } from "../ui/text";
import { HistoryAccess } from "./Coverage";

const SOURCES = gql(
  `query Sources($after: String) {
  sources(after: $after) {
    nodes { id name engine description historyCoverage { availability } pipelines(first: 1000) { nodes { type latestRun { ...RunBrief } } } }
    totalCount pageInfo { ...More }
  }
}`,
  RUN_BRIEF,
  MORE,
);

export default function SourcesPage() {
  const pages = usePages(SOURCES, {}, (data) => data.sources, {
    pollWhile: ({ pipelines }) => pipelines.nodes.some(({ latestRun }) => isActive(latestRun)),
  });
  const add = useCan("ADMIN") && (
    <Button component={Link} href="/sources/new" leftSection={<Plus />}>
      Add a source
    </Button>
  );
  return (
    <Page title="Sources" lead="The systems in the catalog." actions={add}>
      <Panel flush>
        <Paged
          pages={pages}
          empty={<Empty title="No sources yet">Add a database, and a crawl brings in its tables and lineage.</Empty>}
        >
          {(sources) => (
            <Grid headings={["Source", "System", "Query history", "Last crawl"]}>
              {sources.map(({ id, name, engine, description, historyCoverage, pipelines }) => {
                const crawls = pipelines.nodes.flatMap(({ type, latestRun }) =>
                  type === "METADATA" && latestRun ? [latestRun] : [],
                );
                return (
                  <GridRow
                    key={id}
                    cells={[
                      <>
                        <Link href={paths.source(name)} style={{ fontWeight: 500 }}>
                          {name}
                        </Link>
                        <Detail lines={1}>{description}</Detail>
                      </>,
                      engine,
                      <HistoryAccess of={historyCoverage?.availability} />,
                      <LastRun run={crawls.sort((one, other) => Number(other.id) - Number(one.id))[0]} />,
                    ]}
                  />
                );
              })}
            </Grid>
          )}
        </Paged>
      </Panel>
    </Page>
  );
}
