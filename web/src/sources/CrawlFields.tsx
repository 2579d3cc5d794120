import { Group, Radio, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { Detail } from "../ui/text";

export const LEVELS = ["database", "schema", "table"] as const;

export type Level = (typeof LEVELS)[number];

/** Patterns are held as they are typed, one on each line. */
export type CrawlChoices = { deep: boolean; queryLog: string } & Record<Level, { includes: string; excludes: string }>;

const ALL = { includes: "", excludes: "" };

export const SHALLOW: CrawlChoices = { deep: false, queryLog: "", database: ALL, schema: ALL, table: ALL };

const patterns = (text: string) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

export const filterOf = ({ includes, excludes }: CrawlChoices[Level]) => ({
  includes: patterns(includes),
  excludes: patterns(excludes),
});

export function CrawlFields({
  value,
  filtersOpen,
  onChange,
}: {
  value: CrawlChoices;
  filtersOpen?: boolean;
  onChange: (value: CrawlChoices) => void;
}) {
  const field = (level: Level, side: "includes" | "excludes", label: string, placeholder: string) => (
    <Textarea
      aria-label={`${label} ${level}s`}
      placeholder={placeholder}
      autosize
      flex={1}
      value={value[level][side]}
      onChange={(event) => onChange({ ...value, [level]: { ...value[level], [side]: event.target.value } })}
    />
  );
  return (
    <Stack>
      <Radio.Group
        aria-label="Depth"
        value={value.deep ? "deep" : "shallow"}
        onChange={(depth) => onChange({ ...value, deep: depth === "deep" })}
      >
        <Group grow align="flex-start">
          <Radio value="shallow" label="Shallow" description="Tables, columns and lineage. Reads no rows." />
          <Radio value="deep" label="Deep" description="Also sensitive data, profiles and usage. Samples rows." />
        </Group>
      </Radio.Group>
      <details open={filtersOpen}>
        <Text component="summary" fw={500} style={{ cursor: "pointer" }}>
          Filters and query log
        </Text>
        <Stack gap="xs" mt="xs">
          <Detail>
            Regular expressions, one on each line, that match from a name's start in any case. A narrower filter retires
            nothing.
          </Detail>
          {LEVELS.map((level) => (
            <Group key={level} gap="xs" wrap="nowrap" align="baseline">
              <Text w={80} tt="capitalize">
                {level}s
              </Text>
              {field(level, "includes", "Include", "Include all")}
              {field(level, "excludes", "Exclude", "Exclude none")}
            </Group>
          ))}
          <TextInput
            label="Query log files"
            description="A path or glob on the server, for lineage and usage"
            value={value.queryLog}
            onChange={(event) => onChange({ ...value, queryLog: event.target.value })}
          />
        </Stack>
      </details>
    </Stack>
  );
}
