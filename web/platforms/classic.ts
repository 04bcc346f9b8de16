// A classic script, which is all that a page on file:// can load.
import type { Platform } from "../engine/platform.ts";
import { startWorker } from "./blob-worker.ts";
import { compile } from "./inline-wasm.ts";
import { textFromScript } from "./text-script.ts";

const ownUrl = document.currentScript?.getAttribute("src") ?? "";
const runtimeUrl = ownUrl.replace(/[^/?]*(\?.*)?$/, "report-runtime.classic.js");

export const platform: Platform = { compile, startWorker, reportRuntime: () => textFromScript(runtimeUrl) };
