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

/** Any other exception is a wasm trap or a bug, so it is reported as a crash and not as bad input. */
export function asFlameletError(fault: unknown): FlameletError {
  if (fault instanceof FlameletError) return fault;
  if (fault instanceof RangeError && /memory|alloc/i.test(fault.message))
    return new FlameletError("out-of-memory", `The system ran out of memory (${fault.message}).`);
  return new FlameletError("crashed", `The engine stopped unexpectedly (${messageOf(fault)}).`);
}
