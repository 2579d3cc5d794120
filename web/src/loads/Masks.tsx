import type { ColumnMaskInput } from "#operations";
import { Autocomplete, CloseButton, Group, Input, Select, Stack, Text } from "@mantine/core";

const ALGORITHMS = [
  "hash",
  "redact",
  "stars",
  "partial:2",
  "first_letter",
  "email",
  "phone",
  "credit_card",
  "ssn",
  "uuid",
  "round:10",
  "range:100",
  "noise:0.1",
  "date_shift:30",
  "year_only",
  "month_year",
];

interface Props {
  columns: string[];
  masks: ColumnMaskInput[];
  onChange: (masks: ColumnMaskInput[]) => void;
}

export function Masks({ columns, masks, onChange }: Props) {
  return (
    <Stack gap={6} role="group" aria-label="Masks">
      <div>
        <Input.Label labelElement="div">Masks</Input.Label>
        <Input.Description>Applied on the way. The source is not changed.</Input.Description>
      </div>
      {masks.map(({ column, mask }) => (
        <Group key={column} gap="xs" wrap="nowrap">
          <Text w={180} truncate title={column}>
            {column}
          </Text>
          <Autocomplete
            size="xs"
            aria-label={`Mask of ${column}`}
            required
            data={ALGORITHMS}
            filter={({ options }) => options}
            value={mask}
            onChange={(changed) =>
              onChange(masks.map((each) => (each.column === column ? { column, mask: changed } : each)))
            }
          />
          <CloseButton
            aria-label={`Do not mask ${column}`}
            onClick={() => onChange(masks.filter((each) => each.column !== column))}
          />
        </Group>
      ))}
      <Select
        key={masks.length}
        size="xs"
        w={180}
        aria-label="Mask another column"
        placeholder="Mask a column"
        searchable
        limit={50}
        data={columns.filter((column) => !masks.some((each) => each.column === column))}
        value={null}
        onChange={(column) => {
          if (column !== null) onChange([...masks, { column, mask: "hash" }]);
        }}
      />
    </Stack>
  );
}
