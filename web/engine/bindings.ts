// What wasm/engine.cpp exposes.
import type { ErrorCode } from "./errors.ts";
import type { BoxColumns, Exported, Viewport } from "./replies.ts";

export type Reply<Value> = { value: Value; fault?: undefined } | { fault: { code: ErrorCode; message: string } };

export type PatternCompiler = (
  source: string,
  ignoreCase: boolean,
  wholeText: boolean,
) => ((utf8: Uint8Array) => boolean) | string;

export interface NativeEngine {
  beginFile(name: string): void;
  /** A view of the heap, good until the next call. */
  inbox(size: number): Reply<Uint8Array>;
  feed(size: number): Reply<void>;
  endFile(): Reply<void>;
  open(baseCount: number): Reply<string>;

  report(command: string, state: string, limit: number, style: number): Reply<string>;
  hasRegressionAbove(share: number): Reply<boolean>;
  exportAs(
    format: string,
    state: string,
    title: string,
    note: string,
    isRedacted: boolean,
    fills: string,
  ): Reply<Exported>;

  apply(state: string): Reply<string>;
  picture(pane: number, viewport: Viewport): Reply<BoxColumns & { words: string }>;
  pick(pane: number, viewport: Viewport, x: number, row: number): Reply<string>;
  walk(direction: number): Reply<string>;
  hit(index: number): Reply<string>;
  table(kind: number, first: number, count: number): Reply<string>;
  toggleRow(kind: number, row: number): void;
  openAllRows(kind: number, areOpen: boolean): void;
  findings(): Reply<string>;
  labels(filter: string): Reply<string>;
  checkSelector(text: string): Reply<string>;
  serviceMap(): Reply<string>;
  histogram(): Reply<string>;
  timeline(): Reply<string>;
  examples(): Reply<string>;
}

export interface Bindings {
  Engine: { new (compilePattern: PatternCompiler): NativeEngine; jsonKernel(): string };
}
