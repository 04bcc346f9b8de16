export type ErrorCode = "bad-input" | "bad-request" | "out-of-memory" | "crashed" | "cancelled";

export class FlameletError extends Error {
  override readonly name = "FlameletError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }

  /** Whether the engine that threw this is in no state to be asked again. */
  get isFatal(): boolean {
    return this.code === "crashed" || this.code === "out-of-memory";
  }
}

export function messageOf(fault: unknown): string {
  return fault instanceof Error ? fault.message : String(fault);
}

/** Whatever else is thrown around the engine is a trap or a fault of ours, never the file's. */
export function asFlameletError(fault: unknown): FlameletError {
  if (fault instanceof FlameletError) return fault;
  return new FlameletError("crashed", `The engine stopped unexpectedly (${messageOf(fault)}).`);
}
