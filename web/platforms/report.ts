// In a report, whose own elements are what a further one needs.

import { decompress } from "fzstd";
import type { Platform } from "../engine/platform.ts";
import { embeddedBytes } from "../share/embedded.ts";
import { startWorker } from "./blob-worker.ts";

export const platform: Platform = {
  // zstd is slower to undo than gzip, but keeps a report under its limit of size.
  compile: async () => WebAssembly.compile(decompress(embeddedBytes("flamelet-engine")) as Uint8Array<ArrayBuffer>),
  startWorker,
  reportRuntime: async () =>
    [...document.querySelectorAll("head > [data-runtime]")].map(({ outerHTML }) => outerHTML).join("\n"),
};
