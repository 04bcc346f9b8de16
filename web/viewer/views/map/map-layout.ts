import { Graph, layout } from "@dagrejs/dagre";
import type { ServiceCalls } from "../../../core/types.ts";
import type { Point } from "../../graph/gestures.ts";

export const NODE = { width: 148, height: 46 };
const LABEL = { width: 58, height: 18 };
const MARGIN = 16;

export interface MapLayout {
  width: number;
  height: number;
  /** Too many arrows to label all at once. */
  isDense: boolean;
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

function onRing(names: readonly string[], calls: readonly ServiceCalls[]): MapLayout {
  const radius = { x: Math.max(330, names.length * 30), y: Math.max(215, names.length * 20) };
  const width = 2 * (radius.x + MARGIN) + NODE.width;
  const height = 2 * (radius.y + MARGIN) + NODE.height;
  const centreOf = (name: string): Point => {
    const angle = (2 * Math.PI * names.indexOf(name)) / names.length;
    return { x: width / 2 - radius.x * Math.cos(angle), y: height / 2 - radius.y * Math.sin(angle) };
  };
  const rim = (centre: Point, towards: Point): Point => {
    const [x, y] = [towards.x - centre.x, towards.y - centre.y];
    const share = Math.min(NODE.width / 2 / Math.abs(x), NODE.height / 2 / Math.abs(y));
    return { x: centre.x + x * share, y: centre.y + y * share };
  };
  const edges = calls.map(({ caller, callee }) => {
    const [from, to] = [centreOf(caller), centreOf(callee)];
    // Each arrow bends to its own side, clear of the one that comes back.
    const bend = 44 / Math.hypot(to.x - from.x, to.y - from.y);
    const aside = (by: number) => ({
      x: (from.x + to.x) / 2 + (to.y - from.y) * by,
      y: (from.y + to.y) / 2 - (to.x - from.x) * by,
    });
    return { path: pathThrough([rim(from, aside(bend)), aside(bend), rim(to, aside(bend))]), label: aside(bend / 2) };
  });
  return { width, height, isDense: true, nodes: names.map(centreOf), edges };
}

function inLayers(names: readonly string[], calls: readonly ServiceCalls[], rankdir: "LR" | "TB"): MapLayout {
  // Node ids are indexes, so that no name from a file becomes an object's key.
  const idOf = (name: string) => `n${names.indexOf(name)}`;
  const graph = new Graph().setGraph({
    rankdir,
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
    isDense: false,
    nodes: names.map((name) => graph.node(idOf(name))),
    edges: calls.map(({ caller, callee }) => {
      const { points, x, y } = graph.edge(idOf(caller), idOf(callee));
      return { path: pathThrough(points), label: { x, y } };
    }),
  };
}

type Room = Pick<MapLayout, "width" | "height">;

export const scaleToFit = (map: Room, room: Room): number => Math.min(room.width / map.width, room.height / map.height);

/**
 * Puts callers to the left of their callees, or above them if the map is then much larger in this room. A graph that
 * is too dense for layers becomes a ring.
 */
export function layOutMap(names: readonly string[], calls: readonly ServiceCalls[], room: Room): MapLayout {
  if (calls.length > 16 && calls.length > 2.5 * names.length) return onRing(names, calls);
  const across = inLayers(names, calls, "LR");
  if (scaleToFit(across, room) > 0.8) return across;
  const down = inLayers(names, calls, "TB");
  return scaleToFit(down, room) > 1.15 * scaleToFit(across, room) ? down : across;
}
