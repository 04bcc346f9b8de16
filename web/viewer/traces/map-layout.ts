import { Graph, layout } from "@dagrejs/dagre";
import type { ServiceCalls } from "../../engine/replies.ts";
import type { Point } from "../graph/gestures.ts";

export const NODE = { width: 148, height: 46 };
const LABEL = { width: 58, height: 18 };
const MARGIN = 16;

export interface MapLayout {
  width: number;
  height: number;
  /** Centres, in the order that they were given. */
  nodes: Point[];
  edges: { path: string; label: Point }[];
}

/** A curve from the first point to the last that is drawn towards those between. */
function pathThrough(points: Point[]): string {
  const steps = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2] ?? point;
    const end = index === points.length - 3 ? next : { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    return `Q${point.x},${point.y} ${end.x},${end.y}`;
  });
  return `M${points[0]?.x},${points[0]?.y} ${steps.join(" ")}`;
}

/** Callers to the left of those they call. */
export function layOutMap(names: readonly string[], calls: readonly ServiceCalls[]): MapLayout {
  // Nodes go by their places, so that no name from a file becomes the key of an object.
  const idOf = (name: string) => `n${names.indexOf(name)}`;
  const graph = new Graph().setGraph({
    rankdir: "LR",
    nodesep: 22,
    ranksep: 36,
    edgesep: 14,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  for (const name of names) graph.setNode(idOf(name), { ...NODE });
  for (const { caller, callee, errors } of calls)
    graph.setEdge(idOf(caller), idOf(callee), { ...LABEL, height: LABEL.height * (errors ? 2 : 1), labelpos: "c" });
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    nodes: names.map((name) => graph.node(idOf(name))),
    edges: calls.map(({ caller, callee }) => {
      const { points, x, y } = graph.edge(idOf(caller), idOf(callee));
      return { path: pathThrough(points), label: { x, y } };
    }),
  };
}
