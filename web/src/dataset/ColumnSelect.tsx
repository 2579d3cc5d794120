import { Select } from "@mantine/core";
import { useState } from "react";
import { gql } from "../api/client";
import { useData } from "../api/hooks";
import { useParam } from "../shell/useParam";

const OPTIONS = gql(`query ColumnOptions($fqn: String!, $text: String) {
  dataset(fqn: $fqn) { columnList(text: $text, first: 50) { nodes { fqn } } }
}`);

/** Chooses the column in the address from among a dataset's, however many it has. */
export function ColumnSelect({ fqn, label }: { fqn: string; label: string }) {
  const [column, setColumn] = useParam("column");
  const [typed, setTyped] = useState("");
  const [opened, setOpened] = useState(false);
  const nameOf = (full: string) =>
    full.startsWith(`${fqn}.`) ? full.slice(fqn.length + 1) : full.split(".").slice(-2).join(".");
  const text = typed === nameOf(column) ? "" : typed;
  const found =
    useData(OPTIONS, { fqn, text }, { enabled: opened, keepPrevious: true }).data?.dataset?.columnList.nodes ?? [];
  const names = new Set([...found.map((option) => option.fqn), ...(column ? [column] : [])]);
  return (
    <Select
      size="xs"
      w={240}
      aria-label={label}
      placeholder={label}
      searchable
      clearable
      nothingFoundMessage="No column matches"
      data={[...names].map((value) => ({ value, label: nameOf(value) }))}
      value={column || null}
      onChange={setColumn}
      onSearchChange={setTyped}
      onDropdownOpen={() => setOpened(true)}
    />
  );
}
