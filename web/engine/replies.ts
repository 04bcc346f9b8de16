// What the core answers, with every number worked out and worded. core/view has the twins.
import type { Comparison, Path, Range, TimeRange } from "./view-state.ts";

export interface Summary {
  name: string;
  format: string;
  warnings: { code: string; message: string; count: string }[];
  /** Null for a profile. */
  traces: { count: number; text: string } | null;
  openingMetric: string;
  /** The totals of spans' metrics are not known yet, and are empty. */
  metrics: { name: string; total: string }[];
  files: string[];
  /** Whether a profile's samples have times, or only an order. */
  chronology: "none" | "order" | "clock";
  hasLabels: boolean;
  isUnitAssumed: boolean;
  /** How many of the files, from the first, are the base. A snapshot may hold several. */
  baseFiles: number;
  /** What a snapshot says of itself. */
  cover?: { name: string; title: string; note: string; viewState: string };
  /** Where the file itself holds two sides. */
  comparison?: Comparison;
}

export interface Place extends Range {
  row: number;
}

export interface Figure {
  text: string;
  exact: string;
  share: string;
  fraction: number;
}

export interface Entry {
  label: string;
  text: string;
}

export interface TraceLink {
  trace: string;
  span: string | null;
}

export interface Card {
  title: string;
  subtitle: string;
  color: number;
  tags: string[];
  measures: { label: string; figure: Figure }[];
  sections: { title: string; entries: Entry[]; link: TraceLink | null }[];
}

export interface Scene {
  /** The name of the metric, or the id of the trace. */
  subject: string;
  facts: Entry[];
  /** Only for one trace. `focus` names the span, and `backgroundFrom` is where on the axis the root ends. */
  trace?: { hasSkew: boolean; focus: string | null; litGroup: number | null; backgroundFrom: number | null };
  notice: string;
  isTimeline: boolean;
  rows: number;
  /** The least width of a zoom. */
  narrowest: number;
  zoom: Place;
  /** In a flame chart that is zoomed. */
  zoomedRange?: TimeRange;
  crumbs: { name: string; briefName: string; path: Path }[];
  hasMoreCrumbs: boolean;
  /** A frame has a place; a function has the group of all its boxes. */
  selection: { card: Card; place?: Place; group?: number } | null;
  search: { fault: string; hits: number; count: string; share: string } | null;
}

export interface Applied {
  /** The second, if any, is a sandwich's callers, or the base beside the new. */
  scenes: [Scene, Scene?];
  /** A diff's totals and scale, in words. */
  scaleLine?: string;
}

export interface Finding {
  kind: string;
  title: string;
  detail: string;
  advice: string;
  function: string | null;
  path: Path;
  span?: string;
  service?: string;
  /** Selectors for two sides that would show it. */
  compare: { base: string; new: string } | null;
}

export interface LabelValue {
  /** Empty for the samples that lack the key. */
  label: string;
  figure: Figure;
  ofFunction: Figure | null;
  /** For spans: the mean over the requests that have the value, of the selected operation if there is one. */
  each: string;
  /** These are selectors. A range of numbers has no rest. */
  only: string;
  rest: { excluded: string; base: string; new: string } | null;
}

export interface LabelKey {
  key: string;
  more: string;
  values: LabelValue[];
}

export interface SelectorAdvice {
  completions: Entry[];
  /** The metric that the text starts with, if any, and the rest of it. */
  metric: string;
  clauses: string;
  /** `repaired` is the selector without a key that no sample has. */
  fault: { message: string; before: string; after: string; repaired: string | null } | null;
}

export interface Viewport extends Range {
  pixels: number;
  firstRow: number;
  rows: number;
  rowStep: number;
}

export const Mark = {
  merged: 1 << 0,
  hit: 1 << 1,
  kernel: 1 << 2,
  jit: 1 << 3,
  inlined: 1 << 4,
  negative: 1 << 5,
  error: 1 << 6,
  untimed: 1 << 7,
  skewed: 1 << 8,
} as const;

/** In `parentRows` and `groups`. */
export const NONE = 0xffffffff;

export interface BoxColumns {
  /** From and to, for each box. */
  edges: Float64Array;
  rows: Uint32Array;
  /** Set only where the parent is not on the row before. */
  parentRows: Uint32Array;
  groups: Uint32Array;
  marks: Uint16Array;
  colors: Uint8Array;
}

export interface Caption {
  box: number;
  name: string;
  briefName: string;
  note: string;
}

export interface Tick {
  x: number;
  label: string;
}

export interface Picture extends BoxColumns {
  captions: Caption[];
  ticks: Tick[];
  /** Over spans: their events, and the stretches of the critical path. */
  events?: Place[];
  critical?: Place[];
}

export interface Target extends Place {
  path: Path;
}

export interface Pick extends Place {
  /** Null for a box that stands for several narrow frames. */
  path: Path | null;
  group: number;
  card: Card;
}

export interface Hit extends Target {
  index: number;
  ordinal: string;
}

export const directions = ["parent", "child", "previous", "next"] as const;
export type Direction = (typeof directions)[number];

export const tableKinds = ["functions", "tree", "waterfall", "spans", "traces", "services"] as const;
export type TableKind = (typeof tableKinds)[number];

export interface TableRow {
  key: string;
  name: string;
  briefName: string;
  detail: string;
  group: number;
  color: number;
  figures: Figure[];
  /** In a tree. `isOpen` is null for a leaf. */
  branch?: { path: Path; depth: number; isOpen: boolean | null };
  /** A service's type, or how many children a span has. */
  badge: string;
  isError: boolean;
  isFaded: boolean;
  link: TraceLink | null;
  /** For this row's samples alone. */
  selector: string;
  /** In a waterfall, across which the zoomed part of the trace runs from 0 to 1. */
  bar?: { extent: [number, number]; isTimed: boolean; events: number[]; critical: [number, number][] };
}

export interface TablePage {
  /** One for each figure, and then the name's. */
  columns: { id: string; title: string }[];
  sortedBy: string;
  isDescending: boolean;
  ticks: Tick[];
  /** On what the rows are, or why there are none. */
  note: string;
  count: number;
  first: number;
  selected: number | null;
  rows: TableRow[];
}

export interface Service {
  name: string;
  color: number;
  type: string;
  spans: string;
  /** Empty if there are none. */
  errors: string;
  execution: Figure;
  /** How it stands to the spans that the search finds. */
  tie: "" | "match" | "upstream" | "downstream";
}

export interface ServiceCalls {
  caller: string;
  callee: string;
  count: string;
  errors: string;
  isLit: boolean;
}

export interface ServiceMap {
  /** The most execution time first. */
  services: Service[];
  calls: ServiceCalls[];
  idle: Figure | null;
}

/** Heights run from 0 to 1; `lit` is the selected function's part of them, or empty. */
export interface Track {
  heights: number[];
  lit: number[];
  chosen?: Range & { text: string };
}

export interface Timeline {
  unit: string;
  litName: string;
  /** Of the bars, in the unit of a range. */
  edges: number[];
  ticks: { x: number; label: string }[];
  /** One, or the base's and the new side's. */
  tracks: Track[];
  /** What to compare the chosen range with at first. */
  rest?: TimeRange;
}

export interface Histogram {
  /** The selector without its clauses on duration. */
  rest: string;
  isBrushed: boolean;
  percentiles: Entry[];
  /** `height` is a share of the tallest, `failed` of the bar; `atLeast` and `below` are clauses for its edges. */
  bars: {
    from: string;
    text: string;
    height: number;
    failed: number;
    isChosen: boolean;
    atLeast: string;
    below: string;
  }[];
}

export interface Example {
  label: string;
  duration: string;
  isError: boolean;
  link: TraceLink;
}

export interface Exported {
  bytes: Uint8Array<ArrayBuffer>;
  /** What the format could not hold, if anything. */
  loss: string;
}
