/** Where a build for the browser keeps its parts. Each build has one of web/platforms. */
export interface Platform {
  compile(): Promise<WebAssembly.Module>;
  startWorker(): Worker;
  reportRuntime(): Promise<string>;
}
