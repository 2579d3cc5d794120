import { Handle, type NodeProps, Position } from "@xyflow/react";
import { Minus, ShieldAlert, Workflow } from "lucide-react";
import { Link } from "wouter";
import { KindIcon, parentName } from "../catalog/assets";
import { paths } from "../shell/paths";
import { compact, count, number } from "../ui/format";
import { useControls } from "./controls";
import type { DatasetBox, FoldBox, Side } from "./graph";
import type { BoxNode } from "./layout";
import classes from "./Lineage.module.css";
import { MOST_DRAWN, STEP } from "./useGraph";

function Expander({ box: { dataset }, side }: { box: DatasetBox; side: Side }) {
  const { root, openingOf, open } = useControls();
  const { totalCount } = side === "up" ? dataset.above : dataset.below;
  const opened = openingOf(dataset.fqn)[side] > 0;
  return (
    totalCount > 0 &&
    dataset.fqn !== root && (
      <button
        className={classes.expander}
        data-side={side}
        aria-expanded={opened}
        aria-label={`${number(totalCount)} ${side}stream of ${dataset.name}`}
        title={`${opened ? "Hide" : "Show"} ${count(totalCount, "dataset")} ${side}stream`}
        onClick={() => open(dataset.fqn, { [side]: opened ? 0 : STEP })}
      >
        {opened ? <Minus /> : compact(totalCount)}
      </button>
    )
  );
}

function DatasetView({ box }: { box: DatasetBox }) {
  const { root, column, openingOf, open, trace } = useControls();
  const { fqn, name, path, kind, retired } = box.dataset;
  const listed = openingOf(fqn).columns;
  const canList = listed === 0 || (box.moreColumns > 0 && listed < MOST_DRAWN);
  return (
    <div
      className={classes.dataset}
      role="group"
      aria-label={fqn}
      data-root={fqn === root || undefined}
      data-aside={(column !== "" && !box.lit) || undefined}
    >
      <div className={classes.head}>
        <KindIcon kind={kind} />
        <div>
          <Link href={paths.dataset(fqn, fqn === root ? undefined : "lineage")} title={fqn}>
            {name}
          </Link>
          <small>
            {retired && "Retired · "}
            {parentName(path)}
          </small>
        </div>
      </div>
      {box.columns.map((each) => (
        <button
          key={each.id}
          className={classes.column}
          aria-pressed={each.lit}
          title={each.fqn}
          onClick={() => trace(each.fqn === column ? null : each.fqn)}
        >
          <span>{each.name}</span>
          {each.tags.some(({ sensitive }) => sensitive) && <ShieldAlert color="var(--warn)" />}
        </button>
      ))}
      <div className={classes.foot}>
        {canList && (
          <button onClick={() => open(fqn, { columns: listed === 0 ? STEP : listed + 3 * STEP })}>
            {listed === 0 ? "Show columns" : `${number(box.moreColumns)} more`}
          </button>
        )}
        {listed > 0 && <button onClick={() => open(fqn, { columns: 0 })}>Hide columns</button>}
      </div>
      <Expander box={box} side="up" />
      <Expander box={box} side="down" />
    </div>
  );
}

function FoldView({ box: { fqn, side, count } }: { box: FoldBox }) {
  const { openingOf, open } = useControls();
  const shown = openingOf(fqn)[side];
  const label = `${number(count)} more ${side}stream`;
  if (shown >= MOST_DRAWN && side === "down")
    return (
      <Link className={classes.fold} href={paths.dataset(fqn, "impact")}>
        {label}
      </Link>
    );
  return (
    <button
      className={classes.fold}
      disabled={shown >= MOST_DRAWN}
      onClick={() => open(fqn, { [side]: Math.min(MOST_DRAWN, 2 * shown) })}
    >
      {label}
    </button>
  );
}

export function BoxView({ data: { box } }: NodeProps<BoxNode>) {
  return (
    <>
      <Handle type="target" position={Position.Left} isConnectable={false} className={classes.handle} />
      {box.kind === "dataset" && <DatasetView box={box} />}
      {box.kind === "fold" && <FoldView box={box} />}
      {box.kind === "load" && (
        <Link className={classes.load} href={paths.pipeline(box.name)} title={`The load ${box.name}`}>
          <Workflow />
          <span>{box.name}</span>
        </Link>
      )}
      <Handle type="source" position={Position.Right} isConnectable={false} className={classes.handle} />
    </>
  );
}
