// All that the package promises. docs/embedding.md describes it.

import type { commands } from "../core/tables.generated.ts";
import type { CommandResults, Comparison, ExportKind, Info, Transform, ViewState } from "../core/types.ts";
import type { ErrorCode } from "../engine/errors.ts";

export type {
  Comparison,
  Cost,
  Diff,
  Finding,
  Findings,
  Info,
  SearchResult,
  Side,
  SourceListing,
  Span,
  Top,
  Trace,
  Transform,
  Tree,
  Verdict,
  ViewState,
  Warning,
} from "../core/types.ts";

type Data = Blob | ArrayBuffer | ArrayBufferView | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Response;

/**
 * A string is a URL (in Node, also the path of a file or a folder), unless it has a line break or starts as JSON does: then it is the text
 * itself. Under `data`, a string is always text.
 */
export type Source = string | URL | Data | { name?: string; data: Data | string };

/** Several are merged. */
export type Sources = Source | readonly Source[];

export interface Progress {
  name: string;
  /** The share of the bytes read, from 0 to 1. It stays at 0 if the size is not known. */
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
  /** Search patterns. Own code is what matches one, by its name or its source file, and nothing else. */
  own?: readonly string[];
  groupByLabel?: string;
  split?: string;
  correctSkew?: boolean;
  /** The id of a span. Keeps the profile's samples that were taken in it. */
  span?: string;
}

/** Gives the text of a source file, by the path that the profile has for it; or nothing, if it has no such file. */
export type SourceResolver = (path: string) => string | null | undefined | Promise<string | null | undefined>;

export interface SourceOptions {
  /** Where source files are: a resolver, or in Node the path of a folder. */
  source?: SourceResolver | string;
}

export interface DiffQuery extends Query {
  baseWhere?: string;
  baseRange?: ViewState["range"];
  scale?: Comparison["scale"];
  /** Short for `scale: "same-work"`. */
  sameWork?: boolean;
  slowest?: boolean;
}

export interface ExportOptions extends DiffQuery, SourceOptions {
  /** The id of one trace to show. */
  id?: string;
  search?: string;
  invert?: boolean;
  /** Other keys of the view state. They override the options above. */
  state?: Partial<ViewState>;
  title?: string;
  note?: string;
  /** For a report or a snapshot: leaves out span attributes, label values and file paths. */
  redact?: boolean;
  /** For a report or a snapshot: holds the lines around those with cost. `source` implies it. */
  withSource?: boolean;
  /** Called with a message if the format could not hold everything. */
  onLoss?(message: string): void;
}

export type ExportFormat = Exclude<ExportKind, "preview">;

export type Labels = Info["labels"];

/** The options of each group that the command table names. */
export interface OptionGroups {
  query: Query;
  /** 0 is all. The default is the command line's: 20 for `top`, 30 for `tree`, and else all. */
  limit: { limit?: number };
  tree: { invert?: boolean; function?: string };
  source: SourceOptions & { function?: string };
  sides: Omit<DiffQuery, keyof Query>;
  trace: { id?: string; correctSkew?: boolean };
  /** Only the command line has these. */
  gate: unknown;
  markdown: unknown;
  export: Omit<ExportOptions, keyof DiffQuery>;
}

type OptionsIn<Groups> = Groups extends readonly [infer First extends keyof OptionGroups, ...infer Rest]
  ? OptionGroups[First] & OptionsIn<Rest>
  : unknown;

type MethodOf<Row extends { operands: string; options: unknown }, Result> = Row["operands"] extends `TEXT ${string}`
  ? (text: string, query?: OptionsIn<Row["options"]>) => Promise<Result>
  : (query?: OptionsIn<Row["options"]>) => Promise<Result>;

/** One method for each command, which returns what the command prints with `--json`. */
export type CommandMethods = {
  [Name in keyof CommandResults]: MethodOf<(typeof commands)[Name], CommandResults[Name]>;
};

/** Files that are open. Every method rejects with a FlameletError. */
export interface Dataset extends CommandMethods {
  labels(query?: Query): Promise<Labels>;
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
  /** The file was closed, by the user or by clearing `src`, and nothing is open. */
  close: CustomEvent<{ name: string }>;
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
  /** Supplies the source of the selected function. A folder that the user drops takes its place. */
  sourceResolver: SourceResolver | null;
  /** It is "ready" only once the graph is painted. */
  readonly status: "empty" | "loading" | "ready" | "error";
  get state(): ViewState;
  /** Missing keys get the file's defaults. A state that is set before the file has loaded is applied then. */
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
