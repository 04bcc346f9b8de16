import type { HelperHost } from "../engine/helpers.ts";

/** `script` is the bundle of web/entries/node-helper.ts. Node's modules are loaded only if there is work for a helper. */
export function nodeHelpers(script: URL, module: WebAssembly.Module): HelperHost {
  const os = (): typeof import("node:os") => require("node:os");
  return {
    cores: () => os().availableParallelism(),
    coresDelivering: 0,
    spareMemory: () => Math.min(os().totalmem(), process.constrainedMemory() || Infinity) / 2,
    start(jobs, onNews, onStopped) {
      const { Worker }: typeof import("node:worker_threads") = require("node:worker_threads");
      try {
        // The program's own flags, such as one that preloads a module, are not for this thread.
        const worker = new Worker(script, { workerData: { module, jobs }, execArgv: [] });
        worker.on("message", onNews).on("error", onStopped).on("exit", onStopped);
        return () => void worker.terminate();
      } catch {
        return () => {}; // Node's permission model can forbid workers
      }
    },
    turn: () => new Promise((resolve) => setImmediate(resolve)),
  };
}
