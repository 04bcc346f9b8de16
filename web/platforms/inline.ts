// One module that holds the engine and its worker, so that a bundler has nothing to be told.
import type { Platform } from "../engine/platform.ts";
import { startWorker } from "./blob-worker.ts";
import { compile } from "./inline-wasm.ts";

export const platform: Platform = {
  compile,
  startWorker,
  reportRuntime: async () => (await import("built:report-runtime")).default,
};
