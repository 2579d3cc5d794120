// Checks every document in src/ against the server's schema, and writes their types to target/operations.d.ts.
// Only tsc and ESLint read that file, so bundling does not wait for it.
import { codegen } from "@graphql-codegen/core";
import * as operationsPlugin from "@graphql-codegen/typescript-operations";
import { concatAST, Kind, parse, Source } from "graphql";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SCHEMA = "../graphql-api/src/main/resources/io/cairn/graphql/schema";
const OUTPUT = "target/operations.d.ts";

function read(folder, pattern) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => new Source(readFileSync(join(folder, name), "utf8"), join(folder, name)));
}

const documents = read("src", /\.tsx?$/).flatMap((file) =>
  [...file.body.matchAll(/\bgql\(\s*`([^`]+)`/g)].map(([, text]) => ({
    location: file.name,
    document: parse(new Source(text, file.name)),
  })),
);

const types = await codegen({
  filename: OUTPUT,
  schema: concatAST(read(SCHEMA, /\.graphqls$/).map((source) => parse(source))),
  documents,
  config: { scalars: { Long: "number", DateTime: "string" }, strictScalars: true, omitOperationSuffix: true },
  plugins: [{ operations: {} }],
  pluginMap: { operations: operationsPlugin },
});

const index = documents
  .flatMap(({ document }) => document.definitions)
  .filter(({ kind }) => kind === Kind.OPERATION_DEFINITION)
  .map(({ name }) => `  ${name.value}: { data: ${name.value}; variables: ${name.value}Variables };\n`);

mkdirSync("target", { recursive: true });
writeFileSync(OUTPUT, `${types}\nexport interface Operations {\n${index.join("")}}\n`);
