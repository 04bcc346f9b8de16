// In a report, whose own elements are what a further one needs.

import { XzReadableStream } from "xz-decompress";
import type { Platform } from "../engine/platform.ts";
import { embeddedBytes } from "../share/embedded.ts";
import { startWorker } from "./blob-worker.ts";

export const platform: Platform = {
  // xz is slower to undo than gzip, but keeps a report under its limit of size.
  async compile() {
    const packed = new Blob([embeddedBytes("flamelet-engine")]).stream();
    return WebAssembly.compile(await new Response(new XzReadableStream(packed)).arrayBuffer());
  },
  startWorker,
  reportRuntime: async () =>
    [...document.querySelectorAll("head > [data-runtime]")].map(({ outerHTML }) => outerHTML).join("\n"),
};
