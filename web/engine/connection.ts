import type { Answer, Method, Methods } from "./protocol.ts";

/** An engine, in a worker or on this thread. Calls are answered in the order that they are made. */
export interface Connection {
  call<Name extends Method>(method: Name, ...args: Parameters<Methods[Name]>): Promise<Answer<Name>>;
  dispose(): void;
}

export interface Host<Kind extends Connection = Connection> {
  connect(): Kind;
  /** The elements that make an HTML file run the viewer; see web/share/report.ts. */
  reportRuntime(): Promise<string>;
}

/** Where a build for the browser keeps its parts. Each build has one of web/platforms. */
export interface Platform extends Pick<Host, "reportRuntime"> {
  compile(): Promise<WebAssembly.Module>;
  startWorker(): Worker;
}
