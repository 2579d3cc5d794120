import type { TestConnection } from "#operations";
import { Group, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { gql, request } from "../api/client";
import { sentence } from "../ui/format";
import { Failure, Notice } from "../ui/states";
import { Chip } from "../ui/text";

const TEST = gql(`mutation TestConnection($target: String!) {
  testConnection(target: $target) { connected error engine login stages { stage extent gaps { problem cure } } }
}`);

const EXTENTS = { FULL: ["good", ""], PARTIAL: ["warn", ": in part"], NONE: ["bad", ": no access"] } as const;

/** The target is an address, a pipeline or a depot. */
export const useConnectionTest = () => useMutation({ mutationFn: (target: string) => request(TEST, { target }) });

export function ConnectionReport({ test: { data, error } }: { test: { data?: TestConnection; error: Error | null } }) {
  if (data === undefined) return <Failure error={error} />;
  const { connected, error: reason, engine, login, stages } = data.testConnection;
  if (!connected) return <Notice tone="bad">{reason}</Notice>;
  const cures = new Map(stages.flatMap(({ gaps }) => gaps.map(({ problem, cure }) => [problem, cure])));
  return (
    <Stack gap="xs">
      <Notice tone="good">
        Connected to {engine}
        {login && ` as ${login}`}.
      </Notice>
      <Group gap={6}>
        {stages.map(({ stage, extent }) => (
          <Chip key={stage} tone={EXTENTS[extent][0]}>
            {sentence(stage)}
            {EXTENTS[extent][1]}
          </Chip>
        ))}
      </Group>
      {[...cures].map(([problem, cure]) => (
        <div key={problem}>
          <Text>{problem}</Text>
          <Text c="dimmed">{cure}</Text>
        </div>
      ))}
    </Stack>
  );
}
