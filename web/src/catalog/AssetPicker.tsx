import { Autocomplete, type AutocompleteProps } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { gql } from "../api/client";
import { useData } from "../api/hooks";

const NAMES = gql(`query AssetNames($text: String!) { suggest(text: $text, first: 12) { asset { fqn } } }`);

/** A field for the full name of a dataset or column, which a few letters find. */
export function AssetPicker({ value, ...field }: AutocompleteProps & { value: string }) {
  const [text] = useDebouncedValue(value, 100);
  const { data } = useData(NAMES, { text }, { enabled: text !== "", keepPrevious: true });
  return (
    <Autocomplete
      placeholder="Type a dataset or column"
      {...field}
      value={value}
      data={[...new Set(data?.suggest.map(({ asset }) => asset.fqn))]}
      filter={({ options }) => options}
    />
  );
}
