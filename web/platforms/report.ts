// In a report, whose own elements are what a further one needs.
import type { Platform } from "../engine/connection.ts";
import { gunzipped } from "../engine/gzip.ts";
import { embeddedBytes } from "../share/embedded.ts";
import { startWorker } from "./blob-worker.ts";

export const platform: Platform = {
  compile: async () => WebAssembly.compile(await gunzipped(embeddedBytes("flamelet-engine"))),
  startWorker,
  reportRuntime: async () =>
    [...document.querySelectorAll("head > [data-runtime]")].map(({ outerHTML }) => outerHTML).join("\n"),
};
