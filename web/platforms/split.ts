// The engine and its worker as files of their own, for a page whose CSP allows no blob: worker. Bundlers know these
// two forms of `new URL`, and copy the files.
import type { Platform } from "../engine/platform.ts";

export const platform: Platform = {
  async compile() {
    const response = await fetch(new URL("./engine.wasm", import.meta.url));
    if (!response.ok) throw new Error(`${response.url} could not be fetched`);
    return WebAssembly.compile(await response.arrayBuffer());
  },
  startWorker: () => new Worker(new URL("./worker.js", import.meta.url), { name: "flamelet" }),
  reportRuntime: async () => (await import("built:report-runtime")).default,
};
