// In a report, whose own elements are what a further one needs.

import { gunzipped } from "../codecs/gzip.ts";
import type { Platform } from "../engine/platform.ts";
import { embeddedBytes } from "../share/embedded.ts";
import { startWorker } from "./blob-worker.ts";

export const platform: Platform = {
  compile: async () => WebAssembly.compile(await gunzipped(embeddedBytes("flamelet-engine"))),
  startWorker,
  reportRuntime: async () =>
    [...document.querySelectorAll("head > [data-runtime]")].map(({ outerHTML }) => outerHTML).join("\n"),
};
