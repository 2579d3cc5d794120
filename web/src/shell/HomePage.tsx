import { Text } from "@mantine/core";
import { Link } from "wouter";
import { useCan } from "../access/session";
import { gql } from "../api/client";
import { ASSET_REF } from "../api/fragments";
import { useData } from "../api/hooks";
import { AssetLink } from "../catalog/assets";
import { LastRun, RUN_BRIEF } from "../runs/status";
import { count, number } from "../ui/format";
import { Facts, Page, Panel, Row, Split } from "../ui/layout";
import { onDemand } from "../ui/onDemand";
import { Empty, Loaded } from "../ui/states";
import { Detail, Muted, Time } from "../ui/text";
import { paths } from "./paths";

const HOME = gql(
  `query Home {
  sources(first: 0) { totalCount }
  datasets(first: 0) { totalCount }
  pipelines(first: 0) { totalCount }
  failing: pipelines(failing: true, first: 5) { totalCount nodes { id name latestRun { ...RunBrief } } }
  terms(first: 0) { totalCount }
  sensitiveColumns(first: 0) { totalCount }
  popularDatasets(first: 8) { ...AssetRef usage { queryCount } }
  recentlyChangedDatasets(first: 8) { ...AssetRef changedAt }
}`,
  ASSET_REF,
  RUN_BRIEF,
);

const AddSourcePage = onDemand(() => import("../sources/AddSourcePage"));

const total = (href: string, { totalCount }: { totalCount: number }) => <Link href={href}>{number(totalCount)}</Link>;

export default function HomePage() {
  const canAdd = useCan("ADMIN");
  return (
    <Loaded query={useData(HOME, {})}>
      {(home) =>
        home.sources.totalCount === 0 && canAdd ? (
          <AddSourcePage first />
        ) : (
          <Page title="Your catalog">
            <Panel>
              <Facts
                large
                of={{
                  Sources: total("/sources", home.sources),
                  Datasets: total("/search", home.datasets),
                  "Sensitive columns": total("/sensitive", home.sensitiveColumns),
                  "Glossary terms": total("/glossary", home.terms),
                  Pipelines: total("/pipelines", home.pipelines),
                }}
              />
            </Panel>
            {home.failing.totalCount > 0 && (
              <Panel
                title="Needs attention"
                flush
                actions={<Link href="/pipelines/failing">{count(home.failing.totalCount, "pipeline")}</Link>}
              >
                {home.failing.nodes.map(({ id, name, latestRun }) => (
                  <Row key={id}>
                    <div>
                      <Link href={paths.pipeline(name)} style={{ fontWeight: 500 }}>
                        {name}
                      </Link>
                      <Detail lines={1}>{latestRun?.error}</Detail>
                    </div>
                    <LastRun run={latestRun} />
                  </Row>
                ))}
              </Panel>
            )}
            <Split>
              <Panel title="Most read" flush>
                {home.popularDatasets.length === 0 && (
                  <Empty title="Usage is not known yet">A deep crawl reads it from a source's query history.</Empty>
                )}
                {home.popularDatasets.map((dataset) => (
                  <Row key={dataset.id}>
                    <AssetLink asset={dataset} />
                    <Text c="dimmed" flex="none">
                      {dataset.usage && count(dataset.usage.queryCount, "query", "queries")}
                    </Text>
                  </Row>
                ))}
              </Panel>
              <Panel title="Recently changed" flush>
                {home.recentlyChangedDatasets.length === 0 && (
                  <Empty title="No datasets yet">They appear when a crawl ends.</Empty>
                )}
                {home.recentlyChangedDatasets.map((dataset) => (
                  <Row key={dataset.id}>
                    <AssetLink asset={dataset} />
                    <Muted>
                      <Time of={dataset.changedAt} />
                    </Muted>
                  </Row>
                ))}
              </Panel>
            </Split>
          </Page>
        )
      }
    </Loaded>
  );
}
