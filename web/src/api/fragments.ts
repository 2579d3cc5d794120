import { gql } from "./client";

export const MORE = gql(`fragment More on PageInfo { hasNextPage endCursor }`);

/** Enough to name an asset and to link to it. */
export const ASSET_REF = gql(`fragment AssetRef on Asset {
  __typename id fqn name path retired
  ... on Dataset { kind }
  ... on Column { dataset { fqn } }
}`);

export const TAG = gql(`fragment TagDetail on Tag { name sensitive origin confidence evidence decision }`);
