import { gql } from "../api/client";

export const APPLY = gql(`mutation Apply($yaml: String!, $dryRun: Boolean!) {
  apply(yaml: $yaml, dryRun: $dryRun) {
    valid problems { severity line field message } changes { kind name action differences { field before after } }
  }
}`);

export const DELETE_RESOURCE = gql(`mutation DeleteResource($kind: ResourceKind!, $name: String!) {
  deleteResource(kind: $kind, name: $name) { name }
}`);

export const DEPOTS = gql(
  `query DepotNames { resources(kind: DEPOT, first: 1000) { nodes { name depotType writable } } }`,
);

export const RUN_PIPELINE =
  gql(`mutation RunPipeline($name: String!, $fullRefresh: Boolean, $from: String, $to: String) {
  runPipeline(name: $name, fullRefresh: $fullRefresh, from: $from, to: $to) { id }
}`);
