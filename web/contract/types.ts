// All that the package promises. docs/embedding.md describes it.
import type { ErrorCode } from "../engine/errors.ts";
import type { Comparison, Transform, ViewState } from "../engine/view-state.ts";

type Data = Blob | ArrayBuffer | ArrayBufferView | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Response;

/**
 * A string is a URL (in Node, also a path), unless it has a line break or starts as JSON does: then it is the text
 * itself. Under `data`, a string is always text.
 */
export type Source = string | URL | Data | { name?: string; data: Data | string };

/** Several are merged. */
export type Sources = Source | readonly Source[];

export interface Progress {
  name: string;
  /** From 0 to 1, of the bytes. It stays at 0 where their number is not known. */
  fraction: number;
}

export interface OpenOptions {
  /** What to compare with. */
  base?: Sources;
  onProgress?(progress: Progress): void;
  signal?: AbortSignal;
}

/** These are the command line's flags. */
export interface Query {
  metric?: string;
  unit?: string;
  by?: ViewState["by"];
  where?: string;
  range?: ViewState["range"];
  transforms?: readonly Transform[];
  groupByLabel?: string;
  split?: string;
  correctSkew?: boolean;
}

export interface DiffQuery extends Query {
  baseWhere?: string;
  baseRange?: ViewState["range"];
  scale?: Comparison["scale"];
  slowest?: boolean;
}

export interface ExportOptions extends DiffQuery {
  /** The id of one trace to show. */
  id?: string;
  /** Any more of the view; it wins over the rest. */
  state?: Partial<ViewState>;
  title?: string;
  note?: string;
  /** For a report or a snapshot: leaves out span attributes, label values and file paths. */
  redact?: boolean;
  /** Told what the format could not hold. */
  onLoss?(message: string): void;
}

export type ExportFormat = "folded" | "pprof" | "speedscope" | "svg" | "csv" | "snapshot";

export interface Warning {
  code: string;
  message: string;
  count: number;
}

export type Labels = Record<string, Record<string, number>>;

export interface Info {
  format: string;
  metrics: { name: string; unit: string; total: number }[];
  defaultMetric: string;
  labels: Labels;
  warnings: Warning[];
  traces?: { count: number; spans: number; errors: number; services: Record<string, number> };
}

export interface Cost {
  self: number;
  total: number;
}

export interface Top {
  metric: string;
  unit: string;
  total: number;
  /** By "raw", formats that tell functions of one name apart also give their places. */
  functions: ({ name: string; file?: string; line?: number } & Cost)[];
}

export interface SearchResult extends Top {
  /** How many frames match. */
  hits: number;
  /** The value under at least one of them. */
  covered: number;
}

export interface Finding {
  kind: string;
  title: string;
  detail: string;
  advice: string;
  span?: string;
  service?: string;
}

export type Verdict = "more" | "less" | "noise" | "unknown";

export interface Diff {
  metric: string;
  unit: string;
  baseTotal: number;
  newTotal: number;
  scale: number;
  scaleKind: NonNullable<Comparison["scale"]>;
  otherScale: number | null;
  caveats: Finding[];
  functions: { name: string; base: Cost; new: Cost; verdict: Verdict; selfVerdict: Verdict }[];
  regressions: { name: string; path: string[]; delta: number; verdict: Verdict }[];
}

export interface Span {
  id: string;
  parent: string | null;
  service: string;
  name: string;
  startNs: number | null;
  durationNs: number | null;
  executionNs: number;
  gapNs: number;
  criticalNs: number;
  error: boolean;
  skewed: boolean;
}

export interface Trace {
  id: string;
  durationNs: number | null;
  idleNs: number;
  services: { name: string; spans: number; executionNs: number }[];
  spans: Span[];
  findings: Finding[];
}

/** Files that are open. Every method rejects with a FlameletError. */
export interface Dataset {
  info(query?: Query): Promise<Info>;
  /** `limit` is 20 unless it is given, and 0 is all. */
  top(query?: Query & { limit?: number }): Promise<Top>;
  labels(query?: Query): Promise<Labels>;
  search(text: string, query?: Query): Promise<SearchResult>;
  diff(query?: DiffQuery): Promise<Diff>;
  trace(query?: { id?: string; correctSkew?: boolean }): Promise<Trace>;
  export(format: ExportFormat, options?: ExportOptions): Promise<Uint8Array<ArrayBuffer>>;
  /** A whole HTML file. */
  report(options?: ExportOptions): Promise<string>;
  /** Frees the memory, and in a browser the worker. */
  dispose(): void;
}

export type Open = (sources: Sources, options?: OpenOptions) => Promise<Dataset>;

export interface ViewerEvents {
  /** A file has been read, and its graph painted. */
  load: CustomEvent<{ name: string; format: string }>;
  progress: CustomEvent<Progress>;
  statechange: CustomEvent<ViewState>;
  /** `name` is the function's or the span's. */
  select: CustomEvent<{ selection: ViewState["selection"]; name: string | null }>;
  error: CustomEvent<{ code: ErrorCode; message: string }>;
}

export interface ViewerProperties {
  src: Sources | null;
  base: Sources | null;
  theme: "auto" | "light" | "dark";
  graphOnly: boolean;
  syncUrl: boolean;
  /** It is "ready" only once the graph is painted. */
  readonly status: "empty" | "loading" | "ready" | "error";
  get state(): ViewState;
  /** Keys that are left out are as the file opens. One that is set before the file is there waits for it. */
  set state(state: Partial<ViewState>);
}

/** `<flamelet-viewer>` */
export type FlameletViewer = ViewerProperties & {
  addEventListener<Name extends keyof ViewerEvents>(
    name: Name,
    listener: (event: ViewerEvents[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Name extends keyof ViewerEvents>(
    name: Name,
    listener: (event: ViewerEvents[Name]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
} & HTMLElement;
