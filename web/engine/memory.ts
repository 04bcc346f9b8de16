import { FlameletError } from "./errors.ts";

const MEBIBYTE = 2 ** 20;

/** Watches a module's memory, to tell which limit was reached when it runs out. */
export class MemoryWatch {
  private wasRefused = false;

  constructor(private readonly memory: WebAssembly.Memory) {
    // Emscripten swallows this error, and does not try to grow past the module's own limit.
    const grow = memory.grow.bind(memory);
    memory.grow = (pages) => {
      this.wasRefused = true;
      const before = grow(pages);
      this.wasRefused = false;
      return before;
    };
  }

  /** True if what a call to the module threw means that it ran out of memory. */
  isCauseOf(fault: unknown): boolean {
    // The only C++ exceptions that can escape the module are bad_alloc and length_error.
    const isFromCpp = Object.prototype.toString.call(fault) === "[object WebAssembly.Exception]";
    return isFromCpp || (this.wasRefused && fault instanceof WebAssembly.RuntimeError);
  }

  error(): FlameletError {
    const used = Math.round(this.memory.buffer.byteLength / MEBIBYTE);
    return new FlameletError(
      "out-of-memory",
      this.wasRefused
        ? `The engine ran out of memory: the system would give it no more than ${used} MiB.`
        : "The engine ran out of memory: this needs more than the 4 GB that WebAssembly can use.",
    );
  }
}
