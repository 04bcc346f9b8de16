import type { Warn } from "../codecs/text.ts";
import type { Questions } from "../core/types.ts";

/** The core's side of reading a file. */
export interface FileSink {
  begin(name: string): void;
  warn: Warn;
  feed(chunk: Uint8Array): void;
  end(): void;
  ask<Name extends keyof Questions>(question: Name, ...args: Parameters<Questions[Name]>): ReturnType<Questions[Name]>;
  /** Of bytes from anywhere in the file that is being read: where their whole records start and end, if it has such. */
  wholeRecordsIn(bytes: Uint8Array): number[];
  /** Takes out the file that was ended last, or the part that was fed, for another engine. */
  send(what: "file" | "part"): Uint8Array<ArrayBuffer> | undefined;
  /** False if the part has to be fed after all. */
  add(what: "file" | "part", sent: Uint8Array): boolean;
}
