import { Combobox, Group, Kbd, TextInput, useCombobox } from "@mantine/core";
import { useDebouncedValue, useHotkeys } from "@mantine/hooks";
import { BookOpen, Search } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useLocation } from "wouter";
import { gql } from "../api/client";
import { ASSET_REF } from "../api/fragments";
import { useData } from "../api/hooks";
import { AssetName } from "../catalog/assets";
import { assetPath, paths } from "../shell/paths";
import { useParam } from "../shell/useParam";
import { Muted } from "../ui/text";
import { MARKED, Marked } from "./Marked";
import classes from "./SearchBox.module.css";

const SUGGEST = gql(
  `query Suggest($text: String!) {
  suggest(text: $text, first: 7) { name { ...MarkedText } asset { ...AssetRef } }
  terms(text: $text, first: 2) { nodes { id name } }
}`,
  MARKED,
  ASSET_REF,
);

/** Type-ahead that `/` and Ctrl+K reach from anywhere. Each option's value is the address that it leads to. */
export function SearchBox() {
  const [location, navigate] = useLocation();
  const [param] = useParam("q");
  const searched = location === "/search" ? param : "";
  const [text, setText] = useState(searched);
  useEffect(() => setText(searched), [searched, location]);

  const [typed] = useDebouncedValue(text.trim(), 60);
  const combobox = useCombobox({ onDropdownClose: () => combobox.resetSelectedOption() });
  const { data } = useData(
    SUGGEST,
    { text: typed },
    { enabled: typed !== "" && combobox.dropdownOpened, keepPrevious: true },
  );

  const input = useRef<HTMLInputElement>(null);
  const focus = () => input.current?.select();
  useHotkeys([["/", focus]]);
  useHotkeys([["mod+K", focus]], [], true);

  const go = (href: string) => {
    combobox.closeDropdown();
    document.getElementById("content")?.focus({ preventScroll: true });
    navigate(href);
  };
  return (
    <form
      role="search"
      className={classes.box}
      onSubmit={(event) => {
        event.preventDefault();
        go(paths.search(text.trim()));
      }}
    >
      <Combobox store={combobox} onOptionSubmit={go} shadow="md" withinPortal={false}>
        <Combobox.Target withExpandedAttribute>
          <TextInput
            ref={input}
            aria-label="Search the catalog"
            placeholder="Search datasets, columns and terms"
            leftSection={<Search />}
            rightSection={
              <Kbd size="xs" aria-hidden>
                /
              </Kbd>
            }
            value={text}
            onChange={(event) => {
              setText(event.target.value);
              combobox.resetSelectedOption();
              combobox.openDropdown();
            }}
            onBlur={() => combobox.closeDropdown()}
          />
        </Combobox.Target>
        <Combobox.Dropdown>
          <Combobox.Options aria-label="Suggestions">
            {text.trim() &&
              data?.suggest.map(({ asset, name }) => (
                <Combobox.Option key={asset.id} value={assetPath(asset)} className={classes.option}>
                  <AssetName asset={asset}>
                    <Marked of={name} />
                  </AssetName>
                </Combobox.Option>
              ))}
            {text.trim() &&
              data?.terms.nodes.map(({ id, name }) => (
                <Combobox.Option key={id} value={paths.term(name)} className={classes.option}>
                  <Group gap="sm">
                    <BookOpen color="var(--muted)" />
                    {name}
                    <Muted>Glossary</Muted>
                  </Group>
                </Combobox.Option>
              ))}
            <Combobox.Option value={paths.search(text.trim())} className={classes.option}>
              <Group gap="sm">
                <Search color="var(--muted)" />
                {text.trim() ? `All results for “${text.trim()}”` : "All datasets"}
              </Group>
            </Combobox.Option>
          </Combobox.Options>
        </Combobox.Dropdown>
      </Combobox>
    </form>
  );
}
