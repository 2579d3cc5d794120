import { Plus } from "lucide-react";
import { Link } from "wouter";
import { useCan } from "../access/session";
import { ColumnSelect } from "../dataset/ColumnSelect";
import { paths } from "../shell/paths";
import { useParam } from "../shell/useParam";
import { DialogButton } from "../ui/dialogs";
import { count } from "../ui/format";
import { Panel } from "../ui/layout";
import { Loaded, Notice } from "../ui/states";
import { AddLink } from "./AddLink";
import { Canvas } from "./Canvas";
import { type Controls, ControlsContext } from "./controls";
import { EvidencePanel } from "./EvidencePanel";
import classes from "./Lineage.module.css";
import { useGraph } from "./useGraph";

export default function LineageTab({ fqn }: { fqn: string }) {
  const [column, trace] = useParam("column");
  const [upstream, setUpstream] = useParam("from", { replace: true });
  const [downstream, setDownstream] = useParam("to", { replace: true });
  const { query, untraced, openingOf, open } = useGraph(fqn, column);
  const canEdit = useCan("EDITOR");

  const link = upstream && downstream ? { upstream, downstream } : null;
  const inspect: Controls["inspect"] = (ends) => {
    setUpstream(ends?.upstream ?? null);
    setDownstream(ends?.downstream ?? null);
  };
  const impact = column ? paths.column(fqn, column, "impact") : paths.dataset(fqn, "impact");
  const actions = (
    <>
      <ColumnSelect fqn={fqn} label="Trace a column" />
      {canEdit && (
        <DialogButton label="Add a link" size="xs" variant="default" leftSection={<Plus />}>
          {(close) => <AddLink subject={column || fqn} onClose={close} />}
        </DialogButton>
      )}
    </>
  );
  return (
    <>
      {query.data?.arrows.size === 0 && (
        <Notice tone="plain">
          No lineage is known. <Link href={impact}>Impact</Link> says what Cairn could not see.
        </Notice>
      )}
      {untraced > 0 && (
        <Notice tone="info">
          The path goes on to {count(untraced, "more column")}. <Link href={impact}>Impact</Link> lists all that lie
          downstream.
        </Notice>
      )}
      <Panel title="Lineage" flush actions={actions}>
        <Loaded query={query}>
          {(graph) => (
            <div className={classes.stage}>
              <ControlsContext value={{ root: fqn, column, link, openingOf, open, trace, inspect }}>
                <Canvas graph={graph} />
              </ControlsContext>
              {link && <EvidencePanel ends={link} onClose={() => inspect(null)} />}
            </div>
          )}
        </Loaded>
      </Panel>
    </>
  );
}
