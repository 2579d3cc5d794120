import { Checkbox, Group, Spoiler, Stack, Text } from "@mantine/core";
import { gql } from "../api/client";
import { ASSET_REF, MORE } from "../api/fragments";
import { usePages } from "../api/hooks";
import { AssetLink, TagChips } from "../catalog/assets";
import { TermRow } from "../glossary/TermRow";
import { filterText } from "../shell/paths";
import { useParam } from "../shell/useParam";
import { count, number, sentence } from "../ui/format";
import { Page, Panel, Row, Split } from "../ui/layout";
import { Empty, Notice, Paged } from "../ui/states";
import { Detail } from "../ui/text";
import { MARKED, Marked } from "./Marked";

const SEARCH = gql(
  `query Search($text: String!, $after: String) {
  search(text: $text, after: $after) {
    nodes { name { ...MarkedText } description { ...MarkedText } asset { ...AssetRef tags { name sensitive } } }
    totalCount behind pageInfo { ...More }
    facets { sources { value count } kinds { value count } tags { value count } owners { value count } }
  }
  terms(text: $text, first: 3) { nodes { id name definition } }
}`,
  MARKED,
  ASSET_REF,
  MORE,
);

const FACETS = [
  ["kind", "kinds"],
  ["source", "sources"],
  ["tag", "tags"],
  ["owner", "owners"],
] as const;

/** Filters are words of the search text, so the box, the facets and the address always agree. */
function Facet({ name, values }: { name: string; values: { value: string; count: number }[] }) {
  const [text, setText] = useParam("q");
  const words: string[] = text.match(/(?:[^\s"]|"[^"]*"?)+/g) ?? [];
  return (
    values.length > 0 && (
      <div role="group" aria-label={sentence(name)}>
        <Text size="xs" fw={600} mb={8}>
          {sentence(name)}
        </Text>
        <Spoiler maxHeight={196} showLabel="More" hideLabel="Fewer" fz="xs">
          <Stack gap={8} p={2}>
            {values.map(({ value, count }) => {
              const filter = filterText(name, name === "kind" ? value.toLowerCase() : value);
              const others = words.filter((word) => word.toLowerCase() !== filter.toLowerCase());
              const on = others.length < words.length;
              return (
                <Group key={value} justify="space-between" wrap="nowrap" gap="xs">
                  <Checkbox
                    size="xs"
                    fz="sm"
                    label={name === "kind" ? sentence(value) : value}
                    checked={on}
                    onChange={() => setText((on ? others : [...words, filter]).join(" "))}
                  />
                  <Detail>{number(count)}</Detail>
                </Group>
              );
            })}
          </Stack>
        </Spoiler>
      </div>
    )
  );
}

export default function SearchPage() {
  const [text] = useParam("q");
  const pages = usePages(SEARCH, { text }, (data) => data.search, { keepPrevious: true });
  const first = pages.data?.first;
  const terms = text.trim() ? (first?.terms.nodes ?? []) : [];
  return (
    <Page
      title={text ? `Results for “${text}”` : "All datasets"}
      lead={pages.data && count(pages.data.totalCount, "result")}
    >
      {first?.search.behind && (
        <Notice tone="info">The index is still taking in the latest changes, so some results may be missing.</Notice>
      )}
      <Split slim columns="minmax(0, 1fr) min(220px, 26%)">
        <Stack>
          {terms.length > 0 && (
            <Panel title="Glossary" flush>
              {terms.map((term) => (
                <TermRow key={term.id} term={term} />
              ))}
            </Panel>
          )}
          <Panel flush>
            <Paged
              pages={pages}
              empty={
                <Empty title="No dataset or column matches">
                  Try fewer words, or a filter such as <code>tag:pii</code>, <code>owner:ann</code> or{" "}
                  <code>column:email</code>.
                </Empty>
              }
            >
              {(hits) =>
                hits.map(({ asset, name, description }) => (
                  <Row key={asset.id}>
                    <div>
                      <AssetLink asset={asset}>
                        <Marked of={name} />
                      </AssetLink>
                      {description && (
                        <Text lineClamp={2} ml={28} mt={4}>
                          <Marked of={description} />
                        </Text>
                      )}
                    </div>
                    <TagChips tags={asset.tags} />
                  </Row>
                ))
              }
            </Paged>
          </Panel>
        </Stack>
        <Stack component="aside" aria-label="Filters" gap="lg" px="xs">
          {first && FACETS.map(([name, field]) => <Facet key={name} name={name} values={first.search.facets[field]} />)}
        </Stack>
      </Split>
    </Page>
  );
}
