import type { Answer, Method, Methods } from "./protocol.ts";

/** An engine, in a worker or on this thread. Calls are answered in the order that they are made. */
export interface Connection {
  call<Name extends Method>(method: Name, ...args: Parameters<Methods[Name]>): Promise<Answer<Name>>;
  dispose(): void;
}

/** A file or a folder, whose contents are not read until they are asked for. */
export type Entry = { name: string; file(): Promise<Blob> } | { name: string; children(): AsyncIterable<Entry> };

export interface Host<Kind extends Connection = Connection> {
  connect(): Kind;
  /** The elements that make an HTML file run the viewer; see web/share/report.ts. */
  reportRuntime(): Promise<string>;
  /** Only where there is a file system. */
  folderAt?(path: string): Entry;
}
