import { InputError } from "../codecs/chunks.ts";

export type ErrorCode = "bad-input" | "bad-request" | "out-of-memory" | "crashed" | "cancelled";

export class FlameletError extends Error {
  override readonly name = "FlameletError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }

  /** True if the engine that threw this cannot be used again. */
  get isFatal(): boolean {
    return this.code === "crashed" || this.code === "out-of-memory";
  }
}

export function messageOf(fault: unknown): string {
  return fault instanceof Error ? fault.message : String(fault);
}

/** Starts the error's message with the name of the file that it is about. */
export function withName(name: string, fault: unknown): unknown {
  if (fault instanceof InputError) return new FlameletError("bad-input", `${name}: ${fault.message}`);
  if (fault instanceof FlameletError) fault.message = `${name}: ${fault.message}`;
  return fault;
}

export function naming<Value>(name: string, read: () => Promise<Value>): Promise<Value> {
  return read().catch((fault) => Promise.reject(withName(name, fault)));
}

/** Any other exception is a wasm trap or a bug, so it is reported as a crash and not as bad input. */
export function asFlameletError(fault: unknown): FlameletError {
  if (fault instanceof FlameletError) return fault;
  if (fault instanceof RangeError && /memory|alloc/i.test(fault.message))
    return new FlameletError("out-of-memory", `The system ran out of memory (${fault.message}).`);
  return new FlameletError("crashed", `The engine stopped unexpectedly (${messageOf(fault)}).`);
}
