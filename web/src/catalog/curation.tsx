import type { Curated } from "#operations";
import { BookOpen, User } from "lucide-react";
import { Link } from "wouter";
import { gql } from "../api/client";
import { useChange, useData } from "../api/hooks";
import { paths } from "../shell/paths";
import { Chip } from "../ui/text";
import { TagChip } from "./assets";
import { LabelEditor } from "./LabelEditor";
import { ProseEditor } from "./ProseEditor";

export const CURATED = gql(
  `fragment Curated on Asset { fqn version description comment owners tags { name sensitive } }`,
);

const DESCRIBE = gql(`mutation Describe($fqn: String!, $text: String, $version: Long) {
  setDescription(fqn: $fqn, description: $text, expectedVersion: $version) { id }
}`);
const SET_OWNERS = gql(`mutation SetOwners($fqn: String!, $owners: [String!]!, $version: Long) {
  setOwners(fqn: $fqn, owners: $owners, expectedVersion: $version) { id }
}`);
const ADD_TAG = gql(`mutation AddTag($fqn: String!, $tag: String!) { addTags(fqn: $fqn, tags: [$tag]) { id } }`);
const REMOVE_TAG = gql(
  `mutation RemoveTag($fqn: String!, $tag: String!) { removeTags(fqn: $fqn, tags: [$tag]) { id } }`,
);
export const LINK_TERM = gql(
  `mutation LinkTerm($fqn: String!, $term: String!) { linkTerm(fqn: $fqn, term: $term) { id } }`,
);
export const UNLINK_TERM = gql(
  `mutation UnlinkTerm($fqn: String!, $term: String!) { unlinkTerm(fqn: $fqn, term: $term) { id } }`,
);
const LABELS = gql(`query LabelsInUse { search(text: "", first: 0) { facets { tags { value } owners { value } } } }`);
const TERM_NAMES = gql(`query TermNames($text: String) { terms(text: $text, first: 20) { nodes { name } } }`);

export const useTagsInUse = () => useData(LABELS, {}).data?.search.facets.tags.map(({ value }) => value) ?? [];
const useOwnersInUse = () => useData(LABELS, {}).data?.search.facets.owners.map(({ value }) => value) ?? [];
const useTermNames = (text: string) =>
  useData(TERM_NAMES, { text }, { keepPrevious: true }).data?.terms.nodes.map(({ name }) => name) ?? [];

export function Description({ asset: { fqn, version, description, comment } }: { asset: Curated }) {
  const describe = useChange(DESCRIBE);
  return (
    <ProseEditor
      key={fqn}
      what="description"
      text={description ?? ""}
      plain={description === comment}
      onSave={(text) => describe.mutateAsync({ fqn, version, text: text.trim() ? text : null })}
    />
  );
}

export function Owners({ asset: { fqn, version, owners } }: { asset: Curated }) {
  const set = useChange(SET_OWNERS);
  return (
    <LabelEditor
      what="owner"
      names={owners}
      useOptions={useOwnersInUse}
      chip={(name, remove) => (
        <Chip key={name}>
          <User />
          <Link href={paths.filter("owner", name)}>{name}</Link>
          {remove}
        </Chip>
      )}
      onAdd={(name) => set.mutateAsync({ fqn, version, owners: [...owners, name] })}
      onRemove={(name) => set.mutateAsync({ fqn, version, owners: owners.filter((owner) => owner !== name) })}
    />
  );
}

export function Tags({ asset: { fqn, tags } }: { asset: Curated }) {
  const add = useChange(ADD_TAG);
  const remove = useChange(REMOVE_TAG);
  return (
    <LabelEditor
      what="tag"
      names={tags.map(({ name }) => name)}
      useOptions={useTagsInUse}
      chip={(name, button) => (
        <TagChip key={name} tag={{ name, sensitive: tags.some((tag) => tag.name === name && tag.sensitive) }}>
          {button}
        </TagChip>
      )}
      onAdd={(tag) => add.mutateAsync({ fqn, tag })}
      onRemove={(tag) => remove.mutateAsync({ fqn, tag })}
    />
  );
}

export function Terms({ fqn, terms }: { fqn: string; terms: { name: string }[] }) {
  const link = useChange(LINK_TERM);
  const unlink = useChange(UNLINK_TERM);
  return (
    <LabelEditor
      what="term"
      names={terms.map(({ name }) => name)}
      useOptions={useTermNames}
      chip={(name, remove) => (
        <Chip key={name} tone="info">
          <BookOpen />
          <Link href={paths.term(name)}>{name}</Link>
          {remove}
        </Chip>
      )}
      onAdd={(term) => link.mutateAsync({ fqn, term })}
      onRemove={(term) => unlink.mutateAsync({ fqn, term })}
    />
  );
}
