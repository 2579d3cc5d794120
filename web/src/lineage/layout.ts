import dagre from "@dagrejs/dagre";
import type { Edge, Node } from "@xyflow/react";
import type { Arrow, Box, Graph } from "./graph";

// The same lengths as in Lineage.module.css.
const HEAD = 48;
const LINE = 24;
const PILL = 34;

export type BoxNode = Node<{ box: Box }, "box">;

/** Each box has one handle a side, at its top. The drops say how far below it an arrow starts and ends. */
export type ArrowEdge = Edge<{ arrow: Arrow; sourceDrop: number; targetDrop: number }, "arrow">;

function sizeOf(box: Box) {
  return box.kind === "dataset"
    ? { width: 220, height: HEAD + (box.columns.length + 1) * LINE + 2 }
    : { width: 170, height: PILL };
}

function dropOf(box: Box | undefined, column?: string) {
  if (box?.kind !== "dataset") return PILL / 2;
  const index = box.columns.findIndex(({ id }) => id === column);
  return index < 0 ? HEAD / 2 : HEAD + (index + 0.5) * LINE;
}

/** Dagre lines up centres. A box that is alone in its layer can hang from its arrows instead, so that they run straight. */
function topOf(box: Box, centre: number, alone: boolean) {
  const lit = box.kind === "dataset" ? box.columns.find(({ lit }) => lit) : undefined;
  return centre - (alone ? dropOf(box, lit?.id) : sizeOf(box).height / 2);
}

export function layOut({ boxes, arrows }: Graph): { nodes: BoxNode[]; edges: ArrowEdge[] } {
  const layers = new dagre.graphlib.Graph().setGraph({ rankdir: "LR", nodesep: 16, ranksep: 72 });
  boxes.forEach((box) => layers.setNode(box.id, sizeOf(box)));
  arrows.forEach(({ from, to }) => from !== to && layers.setEdge(from, to, {}));
  dagre.layout(layers);

  const centreOf = (id: string) => layers.node(id) as { x: number; y: number };
  const layerXs = [...boxes.keys()].map((id) => centreOf(id).x);
  const nodes = [...boxes.values()].map((box): BoxNode => {
    const { x, y } = centreOf(box.id);
    const size = sizeOf(box);
    return {
      id: box.id,
      type: "box",
      data: { box },
      ...size,
      measured: size,
      position: { x: x - size.width / 2, y: topOf(box, y, layerXs.indexOf(x) === layerXs.lastIndexOf(x)) },
    };
  });
  const edges = [...arrows].map(([id, arrow]): ArrowEdge => ({
    id,
    type: "arrow",
    source: arrow.from,
    target: arrow.to,
    data: {
      arrow,
      sourceDrop: dropOf(boxes.get(arrow.from), arrow.columns?.[0]),
      targetDrop: dropOf(boxes.get(arrow.to), arrow.columns?.[1]),
    },
  }));
  return { nodes, edges };
}
