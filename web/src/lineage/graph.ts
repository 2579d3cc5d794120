import type { GraphColumn, GraphDataset, LineageColumns, LineageHop, LineageTrace } from "#operations";

export type Side = "up" | "down";

/** How many neighbours and columns of a dataset were asked for. */
export interface Opening {
  up: number;
  down: number;
  columns: number;
}

export const CLOSED: Opening = { up: 0, down: 0, columns: 0 };

export interface DatasetBox {
  kind: "dataset";
  id: string;
  dataset: GraphDataset;
  columns: (GraphColumn & { lit: boolean })[];
  /** Those that are not shown, once the list is open. */
  moreColumns: number;
  lit: boolean;
}

/** Stands for the neighbours on one side of a dataset that are not drawn. */
export interface FoldBox {
  kind: "fold";
  id: string;
  fqn: string;
  side: Side;
  count: number;
}

export interface LoadBox {
  kind: "load";
  id: string;
  name: string;
}

export type Box = DatasetBox | FoldBox | LoadBox;

/** The two datasets, or the two columns, whose link an arrow shows. */
export interface Ends {
  upstream: string;
  downstream: string;
}

export interface Arrow {
  from: string;
  to: string;
  link?: Ends;
  /** For an arrow between columns, their ids. */
  columns?: [string, string];
  byHand?: boolean;
}

export interface Graph {
  boxes: Map<string, Box>;
  arrows: Map<string, Arrow>;
}

function datasetBox({ boxes }: Graph, dataset: GraphDataset): DatasetBox {
  const known = boxes.get(dataset.fqn);
  if (known?.kind === "dataset") return known;
  const box: DatasetBox = { kind: "dataset", id: dataset.fqn, dataset, columns: [], moreColumns: 0, lit: false };
  boxes.set(box.id, box);
  return box;
}

function connect({ arrows }: Graph, arrow: Arrow) {
  arrows.set(JSON.stringify(arrow.columns ?? [arrow.from, arrow.to]), arrow);
}

function addHop(graph: Graph, dataset: NonNullable<LineageHop["dataset"]>, side: Side) {
  const { nodes, totalCount } = side === "up" ? dataset.upstream : dataset.downstream;
  const towards = (other: string) =>
    side === "up" ? { from: other, to: dataset.fqn } : { from: dataset.fqn, to: other };
  for (const { dataset: neighbour, origins, loads } of nodes) {
    const { from, to } = towards(datasetBox(graph, neighbour).id);
    const link = { upstream: from, downstream: to };
    if (loads.length === 0) connect(graph, { from, to, link, byHand: origins.includes("MANUAL") });
    for (const { name } of loads) {
      const id = `load ${name}`;
      graph.boxes.set(id, { kind: "load", id, name });
      connect(graph, { from, to: id, link });
      connect(graph, { from: id, to, link });
    }
  }
  if (nodes.length > 0 && totalCount > nodes.length) {
    const id = `fold ${side} ${dataset.fqn}`;
    graph.boxes.set(id, { kind: "fold", id, fqn: dataset.fqn, side, count: totalCount - nodes.length });
    connect(graph, towards(id));
  }
}

/** The id of a load that is drawn between two datasets. */
function loadBetween({ boxes, arrows }: Graph, from: string, to: string): string | undefined {
  const joins = (...ends: string[]) => arrows.has(JSON.stringify(ends));
  return [...boxes.values()].find(({ kind, id }) => kind === "load" && joins(from, id) && joins(id, to))?.id;
}

function addTrace(graph: Graph, { column, up, down }: LineageTrace) {
  if (column === null) return;
  const reached = [...(up?.nodes ?? []), ...(down?.nodes ?? [])];
  const lit = new Map([column, ...reached.map((step) => step.column)].map((each) => [each.id, each]));
  for (const each of lit.values()) {
    const box = datasetBox(graph, each.dataset);
    const listed = box.columns.find(({ id }) => id === each.id);
    box.lit = true;
    if (listed) {
      listed.lit = true;
    } else {
      box.columns.push({ ...each, lit: true });
      box.moreColumns = Math.max(0, box.moreColumns - 1);
    }
  }
  for (const link of reached.flatMap(({ links }) => links)) {
    const [from, to] = [lit.get(link.upstream.id), lit.get(link.downstream.id)];
    if (!from || !to) continue;
    const shared = { link: { upstream: from.fqn, downstream: to.fqn }, byHand: link.origins.includes("MANUAL") };
    const [start, end] = [from.dataset.fqn, to.dataset.fqn];
    const load = link.origins.includes("LOAD") ? loadBetween(graph, start, end) : undefined;
    if (load) {
      connect(graph, { ...shared, from: start, to: load, columns: [from.id, load] });
      connect(graph, { ...shared, from: load, to: end, columns: [load, to.id] });
    } else {
      connect(graph, { ...shared, from: start, to: end, columns: [from.id, to.id] });
    }
  }
}

/** Draws what can be reached from the root or the traced column, so that closing a side also hides what lay beyond it. */
export function buildGraph(root: string, hops: LineageHop[], lists: LineageColumns[], trace?: LineageTrace): Graph {
  const graph: Graph = { boxes: new Map(), arrows: new Map() };
  const opened = new Map(hops.flatMap(({ dataset }) => (dataset ? [[dataset.fqn, dataset] as const] : [])));
  const traced = [
    trace?.column,
    ...[trace?.up, trace?.down].flatMap((side) => side?.nodes.map(({ column }) => column)),
  ];
  for (const start of [opened.get(root), ...traced.map((column) => column?.dataset)]) {
    if (start) datasetBox(graph, start);
  }
  // A map's iterator also visits the boxes that are added on the way.
  for (const id of graph.boxes.keys()) {
    const dataset = opened.get(id);
    if (dataset) {
      addHop(graph, dataset, "up");
      addHop(graph, dataset, "down");
    }
  }
  for (const { dataset } of lists) {
    const box = dataset && graph.boxes.get(dataset.fqn);
    if (dataset && box?.kind === "dataset") {
      box.columns = dataset.columnList.nodes.map((column) => ({ ...column, lit: false }));
      box.moreColumns = dataset.columnList.totalCount - box.columns.length;
    }
  }
  if (trace) addTrace(graph, trace);
  return graph;
}
