import { EdgeLabelRenderer, type EdgeProps, getBezierPath } from "@xyflow/react";
import { useControls } from "./controls";
import type { ArrowEdge } from "./layout";
import classes from "./Lineage.module.css";

export function ArrowView({
  data,
  sourceX,
  sourceY,
  targetX,
  targetY,
  sourcePosition,
  targetPosition,
}: EdgeProps<ArrowEdge>) {
  const { column, link: inspected, inspect } = useControls();
  if (data === undefined) return null;
  const { link, columns, byHand } = data.arrow;
  const endY = targetY + data.targetDrop;
  const [path, middleX, middleY] = getBezierPath({
    sourceX,
    sourceY: sourceY + data.sourceDrop,
    targetX,
    targetY: endY,
    sourcePosition,
    targetPosition,
  });
  const aside = column !== "" && columns === undefined;
  const chosen =
    link !== undefined && link.upstream === inspected?.upstream && link.downstream === inspected.downstream;
  return (
    <g
      className={classes.arrow}
      data-lit={columns !== undefined || chosen || undefined}
      data-aside={aside || undefined}
      data-dashed={byHand || !link || undefined}
    >
      <path d={path} className={classes.stroke} />
      <path d={`M${targetX},${endY} l-7,-4 v8 z`} className={classes.tip} />
      {link && <path d={path} className={classes.target} onClick={() => inspect(link)} />}
      {link && !aside && (
        <EdgeLabelRenderer>
          <button
            className={classes.evidence}
            style={{ transform: `translate(${middleX}px, ${middleY}px) translate(-50%, -50%)` }}
            aria-label={`Evidence for ${link.upstream} to ${link.downstream}`}
            aria-pressed={chosen}
            title="Show the evidence"
            onClick={() => inspect(link)}
          />
        </EdgeLabelRenderer>
      )}
    </g>
  );
}
