// In a report, whose own elements are what a further one needs.

import type { Platform } from "../engine/platform.ts";
import type { ReportScript } from "../share/embedded.ts";
import { startWorker } from "./blob-worker.ts";

const { unpacked } = document.currentScript as ReportScript;

export const platform: Platform = {
  compile: async () => WebAssembly.compile(await unpacked("flamelet-engine")),
  startWorker,
  reportRuntime: async () =>
    [...document.querySelectorAll("head > [data-runtime]")].map(({ outerHTML }) => outerHTML).join("\n"),
};
