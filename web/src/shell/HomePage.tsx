import { Text } from "@mantine/core";
import { Link } from "wouter";
import { gql } from "../api/client";
import { ASSET_REF } from "../api/fragments";
import { useData } from "../api/hooks";
import { AssetLink } from "../catalog/assets";
import { count, number } from "../ui/format";
import { Facts, Page, Panel, Row, Split } from "../ui/layout";
import { Empty, Loaded } from "../ui/states";
import { Muted, Time } from "../ui/text";

const HOME = gql(
  `query Home {
  sources(first: 0) { totalCount }
  datasets(first: 0) { totalCount }
  pipelines(first: 0) { totalCount }
  terms(first: 0) { totalCount }
  sensitiveColumns(first: 0) { totalCount }
  popularDatasets(first: 8) { ...AssetRef usage { queryCount } }
  recentlyChangedDatasets(first: 8) { ...AssetRef changedAt }
}`,
  ASSET_REF,
);

const total = (href: string, { totalCount }: { totalCount: number }) => <Link href={href}>{number(totalCount)}</Link>;

export default function HomePage() {
  return (
    <Loaded query={useData(HOME, {})}>
      {(home) => (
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
      )}
    </Loaded>
  );
}
