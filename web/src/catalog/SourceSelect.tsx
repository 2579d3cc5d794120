import { Select, type SelectProps } from "@mantine/core";
import { gql } from "../api/client";
import { useData } from "../api/hooks";

const NAMES = gql(`query SourceNames { sources(first: 1000) { nodes { name } } }`);

/** One source, or the empty text for all. */
export function SourceSelect({
  value,
  onChange,
  ...field
}: Omit<SelectProps, "onChange"> & { value: string; onChange: (name: string) => void }) {
  const names = useData(NAMES, {}).data?.sources.nodes.map(({ name }) => name) ?? [];
  return (
    <Select
      {...field}
      placeholder="All sources"
      searchable
      clearable
      data={names}
      value={value || null}
      onChange={(name) => onChange(name ?? "")}
    />
  );
}
