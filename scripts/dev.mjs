// Builds quickly, serves the page, and rebuilds and reloads it when a source changes. With --once, builds and exits.
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { configureWasm } from "./lib/cmake.mjs";
import { filesIn } from "./lib/files.mjs";
import { generate } from "./lib/generate.mjs";
import { serveWithReload } from "./lib/live-reload.mjs";
import { installNodePackages } from "./lib/packages.mjs";
import { attempt, root } from "./lib/process.mjs";
import { buildTools } from "./lib/toolchain.mjs";

const POLL_MS = 250;

const { values } = parseArgs({ options: { once: { type: "boolean" } } });
const tools = await buildTools();
await installNodePackages();
// Imported late: on a fresh clone the bundler has only just been installed.
const { bundleDevelopment, EMIT_TYPES } = await import("./lib/bundle.mjs");
await configureWasm(tools, "dev");

/** Returns whether it succeeded. The compiler or the bundler has printed any errors. */
async function build() {
  const start = performance.now();
  if (!attempt(tools.cmake, ["--build", "build/dev"], tools.env)) return false;
  try {
    await generate(join(root, "build/dev"));
    await bundleDevelopment(tools);
  } catch (fault) {
    if (!(fault instanceof Error && "errors" in fault)) console.error(fault);
    return false;
  }
  console.log(`Built dist/ for development in ${((performance.now() - start) / 1000).toFixed(1)} s.`);
  return true;
}

/** Polled, because on Linux a recursive fs.watch loses a file that an editor saves by renaming. */
function sourceTimes() {
  return ["CMakeLists.txt", ...filesIn(["core", "wasm", "cmake", "web", "cli", "demo"], /\/[^.][^/]*\.\w+$/)]
    .map((path) => `${path} ${statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs}`)
    .join("\n");
}

let built = sourceTimes();
const isBuilt = await build();
if (values.once) process.exit(isBuilt && attempt("npx", EMIT_TYPES) ? 0 : 1);

const { url, reload } = await serveWithReload(join(root, "dist/page"), Number(process.env.PORT ?? 4173));
console.log(`\nFlamelet is at ${url}, and is rebuilt when a source changes (Ctrl+C stops it)`);
for (;;) {
  await sleep(POLL_MS);
  const times = sourceTimes();
  if (times === built) continue;
  built = times;
  if (await build()) reload();
  else console.error("The build failed. Waiting for the next change.");
}
