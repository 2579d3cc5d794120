import { gql } from "../api/client";

const DATASET = gql(`fragment GraphDataset on Dataset {
  id fqn name path kind retired
  above: upstream(first: 0) { totalCount }
  below: downstream(first: 0) { totalCount }
}`);
const LINKS = gql(
  `fragment GraphLinks on DatasetLinkConnection { totalCount nodes { origins loads { name } dataset { ...GraphDataset } } }`,
  DATASET,
);
const COLUMN = gql(`fragment GraphColumn on Column { id fqn name tags { name sensitive } }`);
const REACHED = gql(
  `fragment GraphTrace on ReachedColumnConnection {
  totalCount
  nodes { column { ...GraphColumn dataset { ...GraphDataset } } links { role origins upstream { id } downstream { id } } }
}`,
  COLUMN,
  DATASET,
);

export const HOP = gql(
  `query LineageHop($fqn: String!, $up: Int!, $down: Int!) {
  dataset(fqn: $fqn) { ...GraphDataset upstream(first: $up) { ...GraphLinks } downstream(first: $down) { ...GraphLinks } }
}`,
  DATASET,
  LINKS,
);

export const COLUMNS = gql(
  `query LineageColumns($fqn: String!, $first: Int!) {
  dataset(fqn: $fqn) { fqn columnList(first: $first) { totalCount nodes { ...GraphColumn } } }
}`,
  COLUMN,
);

export const TRACE = gql(
  `query LineageTrace($fqn: String!, $first: Int!) {
  column(fqn: $fqn) { ...GraphColumn dataset { ...GraphDataset } }
  up: columnLineage(fqn: $fqn, direction: UPSTREAM, first: $first) { ...GraphTrace }
  down: columnLineage(fqn: $fqn, direction: DOWNSTREAM, first: $first) { ...GraphTrace }
}`,
  COLUMN,
  DATASET,
  REACHED,
);
