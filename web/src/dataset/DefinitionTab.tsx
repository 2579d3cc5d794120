import { gql } from "../api/client";
import { useData } from "../api/hooks";
import { count, sentence } from "../ui/format";
import { Facts, Grid, GridRow, Panel } from "../ui/layout";
import { Empty, Loaded, Notice } from "../ui/states";
import { Code, CopyIcon, Muted } from "../ui/text";
import { KEY } from "./Columns";

const DEFINITION = gql(
  `query DatasetDefinition($fqn: String!) {
  dataset(fqn: $fqn) {
    viewSql viewEvidence { problem } keys { ...DatasetKey } properties { name value }
    partitions { nodes { name } totalCount }
  }
}`,
  KEY,
);

export function DefinitionTab({ fqn }: { fqn: string }) {
  return (
    <Loaded query={useData(DEFINITION, { fqn })}>
      {({ dataset }) => {
        if (dataset === null) return null;
        const { viewSql, viewEvidence, keys, properties, partitions } = dataset;
        if (!viewSql && keys.length + properties.length + partitions.totalCount === 0) {
          return (
            <Panel>
              <Empty title="Nothing beyond its columns">The source shows no SQL, keys or properties for it.</Empty>
            </Panel>
          );
        }
        return (
          <>
            {viewEvidence?.problem && (
              <Notice tone="warn">Its lineage may be incomplete: {viewEvidence.problem}</Notice>
            )}
            {viewSql && (
              <Panel title="SQL" actions={<CopyIcon what="SQL" value={viewSql} />}>
                <Code language="sql">{viewSql}</Code>
              </Panel>
            )}
            {keys.length > 0 && (
              <Panel title="Keys" flush>
                <Grid headings={["Kind", "Columns", "Refers to", "Name"]}>
                  {keys.map((key, index) => (
                    <GridRow
                      key={index}
                      cells={[
                        sentence(key.kind),
                        key.columns.join(", "),
                        key.referencedFqn && `${key.referencedFqn} (${key.referencedColumns.join(", ")})`,
                        <Muted>{key.name}</Muted>,
                      ]}
                    />
                  ))}
                </Grid>
              </Panel>
            )}
            {properties.length > 0 && (
              <Panel title="Properties">
                <Facts of={Object.fromEntries(properties.map(({ name, value }) => [name, value]))} />
              </Panel>
            )}
            {partitions.totalCount > 0 && (
              <Panel title={count(partitions.totalCount, "partition")}>
                {partitions.nodes.map(({ name }) => name).join(", ")}
                {partitions.totalCount > partitions.nodes.length && ", …"}
              </Panel>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
