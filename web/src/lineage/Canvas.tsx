import "@xyflow/react/dist/style.css";
import { useComputedColorScheme } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { Background, Controls, ReactFlow, type ReactFlowInstance, useReactFlow } from "@xyflow/react";
import { type FocusEvent, useEffect, useMemo, useRef } from "react";
import { ArrowView } from "./ArrowView";
import { BoxView } from "./BoxView";
import type { Graph } from "./graph";
import { type ArrowEdge, type BoxNode, layOut } from "./layout";
import classes from "./Lineage.module.css";

const NODE_TYPES = { box: BoxView };
const EDGE_TYPES = { arrow: ArrowView };
const FIT = { maxZoom: 1, minZoom: 0.3, padding: "28px" } as const;

/** Brings the whole graph into view whenever its shape or the room for it changes. */
function Refit({ shape, width }: { shape: string; width: number }) {
  const { fitView } = useReactFlow();
  useEffect(() => void fitView(FIT), [fitView, shape, width]);
  return null;
}

export function Canvas({ graph }: { graph: Graph }) {
  const { nodes, edges } = useMemo(() => layOut(graph), [graph]);
  const { ref, width } = useElementSize();
  const flow = useRef<ReactFlowInstance<BoxNode, ArrowEdge>>(null);

  // The keyboard may reach a part of the graph that is out of sight.
  const follow = ({ target, currentTarget }: FocusEvent<HTMLElement>) => {
    const [{ x, y }, frame] = [target.getBoundingClientRect(), currentTarget.getBoundingClientRect()];
    if (
      flow.current &&
      target.matches(":focus-visible") &&
      (x < frame.left || x > frame.right || y < frame.top || y > frame.bottom)
    ) {
      const centre = flow.current.screenToFlowPosition({ x, y });
      void flow.current.setCenter(centre.x, centre.y, { zoom: flow.current.getZoom() });
    }
  };
  return (
    <div ref={ref} className={classes.canvas} onFocus={follow}>
      <ReactFlow
        onInit={(instance) => {
          flow.current = instance;
        }}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        forceColorMode={useComputedColorScheme()}
        fitView
        fitViewOptions={FIT}
        minZoom={0.1}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnDoubleClick={false}
        panActivationKeyCode={null}
      >
        <Background gap={20} />
        <Controls showInteractive={false} fitViewOptions={FIT} />
        <Refit width={width} shape={nodes.map(({ id, height }) => `${id} ${height ?? 0}`).join()} />
      </ReactFlow>
    </div>
  );
}
