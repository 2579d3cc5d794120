import { Button, FileButton, Group, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { useRef, useState } from "react";
import { useCan } from "../access/session";
import { gql, request } from "../api/client";
import { useChange } from "../api/hooks";
import { SourceSelect } from "../catalog/SourceSelect";
import { downloadCsv } from "../ui/download";
import { count } from "../ui/format";
import { Grid, GridRow, Panel } from "../ui/layout";
import { Failure, Notice } from "../ui/states";

const EXPORT = gql(`query ExportCuration($source: String) { curationCsv(source: $source) }`);
const IMPORT = gql(`mutation ImportCuration($csv: String!, $dryRun: Boolean!) {
  importCuration(csv: $csv, dryRun: $dryRun) { changed unchanged problems { line message } }
}`);

/** UTF-8, or UTF-16 with its mark. Guessing at any other encoding could store garbled text. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text. In the spreadsheet, save it as "CSV UTF-8".`);
  }
}

function Export() {
  const [source, setSource] = useState("");
  const save = useMutation({
    mutationFn: async () =>
      downloadCsv(source || "catalog", (await request(EXPORT, { source: source || null })).curationCsv),
  });
  return (
    <Panel title="Export">
      <Stack gap="sm">
        <Text c="dimmed">
          One row for each dataset and column, with the descriptions, owners and tags that people wrote.
        </Text>
        <Group gap="xs">
          <SourceSelect aria-label="Source" value={source} onChange={setSource} />
          <Button variant="default" leftSection={<Download />} loading={save.isPending} onClick={() => save.mutate()}>
            Export CSV
          </Button>
        </Group>
        <Failure error={save.error} />
      </Stack>
    </Panel>
  );
}

function Import() {
  const forget = useRef<() => void>(null);
  const apply = useChange(IMPORT);
  const preview = useMutation({
    mutationFn: async (file: File) => {
      const csv = await textOf(file);
      return { csv, ...(await request(IMPORT, { csv, dryRun: true })).importCuration };
    },
  });
  const choose = (file: File | null) => {
    apply.reset();
    if (file) preview.mutate(file);
    forget.current?.();
  };
  const outcome = apply.data?.importCuration ?? preview.data;
  const csv = preview.data?.csv ?? "";
  return (
    <Panel title="Import">
      <Stack gap="sm">
        <Text c="dimmed">
          Edit an export and bring it back. It is checked first, and then stored whole or not at all. An empty cell
          removes what people wrote there.
        </Text>
        <Group>
          <FileButton accept=".csv,.tsv,.txt" resetRef={forget} onChange={choose}>
            {(props) => (
              <Button {...props} variant="default" leftSection={<Upload />} loading={preview.isPending}>
                Choose a file
              </Button>
            )}
          </FileButton>
          {preview.variables?.name}
        </Group>
        <Failure error={preview.error ?? apply.error} />
        {outcome && outcome.problems.length > 0 && (
          <>
            <Notice tone="bad">Nothing was stored. Mend these rows and choose the file again.</Notice>
            <Grid headings={["Line", "Problem"]}>
              {outcome.problems.map(({ line, message }) => (
                <GridRow key={line} cells={[line, message]} />
              ))}
            </Grid>
          </>
        )}
        {outcome?.problems.length === 0 &&
          (apply.data ? (
            <Notice tone="good">Imported {count(outcome.changed, "row")}.</Notice>
          ) : (
            <Notice
              tone="info"
              action={
                outcome.changed > 0 && (
                  <Button
                    size="compact-sm"
                    loading={apply.isPending}
                    onClick={() => apply.mutate({ csv, dryRun: false })}
                  >
                    Import
                  </Button>
                )
              }
            >
              {count(outcome.changed, "row")} would change, and {count(outcome.unchanged, "row")} would not.
            </Notice>
          ))}
      </Stack>
    </Panel>
  );
}

export function CsvSettings() {
  const canEdit = useCan("EDITOR");
  return (
    <>
      <Export />
      {canEdit && <Import />}
    </>
  );
}
