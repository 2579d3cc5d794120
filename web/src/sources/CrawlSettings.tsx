import { useState } from "react";
import { type Document, isSeq, parseDocument } from "yaml";
import { useChange } from "../api/hooks";
import { APPLY } from "../pipelines/resources";
import { FormDialog } from "../ui/dialogs";
import { type CrawlChoices, CrawlFields, filterOf, type Level, LEVELS } from "./CrawlFields";

const OPTIONS = ["spec", "source", "options"];

function read(file: Document): CrawlChoices {
  const lines = (level: Level, side: string) => {
    const patterns = file.getIn([...OPTIONS, `${level}_filter`, side]);
    return isSeq(patterns) ? (patterns.toJSON() as string[]).join("\n") : "";
  };
  const filter = (level: Level) => ({ includes: lines(level, "includes"), excludes: lines(level, "excludes") });
  const queryLog = file.getIn([...OPTIONS, "query_log"]);
  return {
    deep: file.getIn(["spec", "mode"]) === "deep",
    queryLog: typeof queryLog === "string" ? queryLog : "",
    database: filter("database"),
    schema: filter("schema"),
    table: filter("table"),
  };
}

function write(file: Document, choices: CrawlChoices): string {
  const option = (name: string, value: unknown) => {
    if (value) file.setIn([...OPTIONS, name], file.createNode(value));
    else if (file.hasIn([...OPTIONS, name])) file.deleteIn([...OPTIONS, name]);
  };
  file.setIn(["spec", "mode"], choices.deep ? "deep" : "shallow");
  option("query_log", choices.queryLog.trim());
  for (const level of LEVELS) {
    const filter = filterOf(choices[level]);
    option(`${level}_filter`, filter.includes.length + filter.excludes.length > 0 && filter);
  }
  return file.toString();
}

/** Changes these keys of the pipeline's file, and leaves the rest of it alone. */
export default function CrawlSettings({ yaml, onClose }: { yaml: string; onClose: () => void }) {
  const [choices, setChoices] = useState(() => read(parseDocument(yaml)));
  const apply = useChange(APPLY);
  const submit = async () => {
    const { valid, problems } = (await apply.mutateAsync({ yaml: write(parseDocument(yaml), choices), dryRun: false }))
      .apply;
    if (!valid) throw new Error(problems.map(({ message }) => message).join("\n"));
  };
  return (
    <FormDialog title="Depth and filters" submit="Save" size="lg" onSubmit={submit} onClose={onClose}>
      <CrawlFields filtersOpen value={choices} onChange={setChoices} />
    </FormDialog>
  );
}
