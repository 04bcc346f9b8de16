// The messages between a RemoteEngine and its worker.
import type { Engine } from "./engine.ts";
import type { ErrorCode } from "./errors.ts";
import type { Summary } from "./replies.ts";

export interface Methods extends Omit<Engine, "add" | "open"> {
  open(files: readonly File[], baseCount: number): Promise<Summary>;
}

export type Method = keyof Methods;
export type Answer<Name extends Method> = Awaited<ReturnType<Methods[Name]>>;

export type Request =
  { module: WebAssembly.Module; warmsUp: boolean } | { id: number; method: Method; args: unknown[] };

export type Response =
  { progress: number } | { id: number; value: unknown } | { id: number; fault: { code: ErrorCode; message: string } };
