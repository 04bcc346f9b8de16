// What wasm/engine.cpp exposes.

import type { BoxColumns, Viewport } from "../core/types.ts";
import type { ErrorCode } from "./errors.ts";

export type Reply<Value> = { value: Value; fault?: undefined } | { fault: { code: ErrorCode; message: string } };

/** The twin of Matcher in core/base/patterns.h. */
export interface Matcher {
  (utf8: Uint8Array): boolean;
  batch(utf8: Uint8Array, ends: Uint32Array, isMatch: Uint8Array): void;
}

/** Returns a message if the pattern is not valid. */
export type PatternCompiler = (source: string, ignoreCase: boolean, wholeText: boolean) => Matcher | string;

/** The twin of SourceMap in core/model/attachments.h. */
export interface DecodedSourceMap {
  file: string;
  sources: string[];
  contents: string[];
  names: string[];
  segments: Uint32Array;
}

/** Returns a message if the map is not valid. */
export type SourceMapDecoder = (utf8: Uint8Array) => DecodedSourceMap | string;

export interface NativeEngine {
  beginFile(name: string): void;
  /** A view of the heap, good until the next call. */
  inbox(size: number): Reply<Uint8Array>;
  feed(size: number): Reply<void>;
  /** Adds to the warnings of the file that is being read. */
  warn(code: string, message: string, count: number): void;
  endFile(): Reply<void>;
  /** `what` is a Session::Handover. `copy` gets views of the heap, to read or to fill, and must not throw. */
  handOver(what: number, copy: (bytes: Uint8Array) => void): Reply<boolean>;

  /** Takes and returns JSON. */
  ask(question: string, args: string): Reply<string>;
  picture(pane: number, viewport: Viewport): Reply<BoxColumns & { annotations: string }>;
  runCommand(name: string, state: string, output: string): Reply<string>;
  /** `write` gets views of the heap, and must not throw. Returns what the format could not hold. */
  exportAs(kind: number, state: string, settings: string, write: (part: Uint8Array) => void): Reply<string>;
}

export interface Bindings {
  Engine: new (compilePattern: PatternCompiler, decodeSourceMap: SourceMapDecoder) => NativeEngine;
}
