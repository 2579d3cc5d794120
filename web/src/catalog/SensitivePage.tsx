import { Autocomplete, Box, Checkbox, Stack } from "@mantine/core";
import { gql } from "../api/client";
import { ASSET_REF, MORE, TAG } from "../api/fragments";
import { usePages } from "../api/hooks";
import { useParam } from "../shell/useParam";
import { count } from "../ui/format";
import { Grid, GridRow, Page, Panel } from "../ui/layout";
import { Empty, Paged } from "../ui/states";
import { AssetLink } from "./assets";
import { useTagsInUse } from "./curation";
import { SourceSelect } from "./SourceSelect";
import { TagVerdict } from "./TagVerdict";

const SENSITIVE = gql(
  `query SensitiveColumns($source: String, $tag: String, $undecided: Boolean, $after: String) {
  sensitiveColumns(source: $source, tag: $tag, undecided: $undecided, after: $after) {
    nodes { ...AssetRef tags { ...TagDetail } } totalCount pageInfo { ...More }
  }
}`,
  ASSET_REF,
  TAG,
  MORE,
);

export default function SensitivePage() {
  const [source, setSource] = useParam("source");
  const [tag, setTag] = useParam("tag", { replace: true });
  const [undecided, setUndecided] = useParam("undecided");
  const tags = useTagsInUse().filter((name) => name.startsWith("pii."));
  const variables = { source: source || null, tag: tag || null, undecided: undecided !== "" };
  const pages = usePages(SENSITIVE, variables, (data) => data.sensitiveColumns, { keepPrevious: true });
  const filters = (
    <>
      <Checkbox
        size="xs"
        label="To review"
        checked={undecided !== ""}
        onChange={(event) => setUndecided(event.target.checked ? "yes" : null)}
      />
      <SourceSelect size="xs" aria-label="Source" value={source} onChange={setSource} />
      <Autocomplete size="xs" aria-label="Tag" placeholder="All tags" data={tags} value={tag} onChange={setTag} />
    </>
  );
  return (
    <Page
      title="Sensitive data"
      lead="Columns that hold personal data, with the evidence. Cairn stores none of their values."
    >
      <Panel flush title={pages.data ? count(pages.data.totalCount, "column") : "Columns"} actions={filters}>
        <Paged
          pages={pages}
          empty={
            <Empty title="No sensitive columns here">
              A deep crawl finds them. Sources that were crawled shallow have not been checked.
            </Empty>
          }
        >
          {(columns) => (
            <Grid headings={["Column", "Tags and evidence"]}>
              {columns.map((column) => (
                <GridRow
                  key={column.id}
                  cells={[
                    <Box miw={200}>
                      <AssetLink asset={column} />
                    </Box>,
                    <Stack gap="xs">
                      {column.tags
                        .filter(({ sensitive }) => sensitive)
                        .map((tag) => (
                          <TagVerdict key={tag.name} fqn={column.fqn} tag={tag} />
                        ))}
                    </Stack>,
                  ]}
                />
              ))}
            </Grid>
          )}
        </Paged>
      </Panel>
    </Page>
  );
}
