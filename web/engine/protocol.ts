// What a connection can be asked, and the messages between a RemoteEngine and its worker.

import { chunksOfBlob } from "../codecs/chunks.ts";
import type { Holds, Questions, Summary } from "../core/types.ts";
import type { Engine } from "./engine.ts";
import type { ErrorCode } from "./errors.ts";
import type { Stored } from "./file-set.ts";
import type { Assignment } from "./helpers.ts";
import type { ReadRequest } from "./page-reader.ts";

export interface Methods
  extends Omit<Questions, "open">,
    Omit<Engine, "add" | "ask" | "open" | "kindOf" | "readForAnother" | "withHelpers"> {
  kindOf(file: File): Promise<Holds>;
  /** Reads and merges the files. The first `baseCount` will be compared with the rest. */
  open(files: readonly Stored[], baseCount: number, wantsPreview?: boolean): Promise<Summary>;
}

export type Method = keyof Methods;
export type Answer<Name extends Method> = Awaited<ReturnType<Methods[Name]>>;

/** Runs any method but `open`, which depends on how the platform reads files. */
export function dispatch(
  engine: Engine,
  method: Exclude<Method, "open">,
  args: unknown[],
  read = chunksOfBlob,
): unknown {
  const [file] = args;
  if (method === "kindOf" && file instanceof File) return engine.kindOf({ name: file.name, chunks: read(file) });
  return method in engine
    ? Reflect.apply(Reflect.get(engine, method), engine, args)
    : Reflect.apply(engine.ask, engine, [method, ...args]);
}

/** The page starts helpers for a worker, since not every page's worker may start one. They end with the reading. */
export interface HelperRequest {
  jobs: Assignment | "inflate";
  port: MessagePort;
}

export type Request =
  | { module: WebAssembly.Module; warmsUp: boolean }
  | ({ module: WebAssembly.Module } & HelperRequest)
  | { id: number; method: Method; args: unknown[] };

export type Response =
  | ReadRequest
  | HelperRequest
  | { endsHelpers: true }
  | { progress: number }
  | { preview: Uint8Array<ArrayBuffer> }
  | { id: number; value: unknown }
  | { id: number; fault: { code: ErrorCode; message: string } };
