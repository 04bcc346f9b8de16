// What wasm/engine.cpp exposes.
import type { ErrorCode } from "./errors.ts";
import type { BoxColumns, Viewport } from "./replies.ts";

export type Reply<Value> = { value: Value; fault?: undefined } | { fault: { code: ErrorCode; message: string } };

export type PatternCompiler = (
  source: string,
  ignoreCase: boolean,
  wholeText: boolean,
) => ((text: string) => boolean) | string;

export interface NativeEngine {
  beginFile(name: string): void;
  /** A view of the heap, good until the next call. */
  inbox(size: number): Reply<Uint8Array>;
  feed(size: number): Reply<void>;
  endFile(): Reply<void>;
  open(): Reply<string>;

  info(state: string, asText: boolean): Reply<string>;
  top(state: string, limit: number, asText: boolean): Reply<string>;
  trace(state: string, limit: number, asText: boolean): Reply<string>;

  apply(state: string): Reply<string>;
  picture(viewport: Viewport): Reply<BoxColumns & { words: string }>;
  pick(viewport: Viewport, x: number, row: number): Reply<string>;
  walk(direction: number): Reply<string>;
  hit(index: number): Reply<string>;
  table(first: number, count: number): Reply<string>;
}

export interface Bindings {
  Engine: { new (compilePattern: PatternCompiler): NativeEngine; jsonKernel(): string };
}
