import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { buildWasm } from "./cmake.mjs";
import { filesIn, fingerprint } from "./files.mjs";
import { installNodePackages } from "./packages.mjs";
import { root } from "./process.mjs";
import { buildTools, cacheFolder } from "./toolchain.mjs";

const ENGINE_FILES = ["wasm/engine.wasm", "wasm/engine.cjs", "engine.wasm.gz", "engine.wasm.gz.done"];
const ENGINES_KEPT = 4;
const engines = join(cacheFolder, "engines");

/** Where an engine that was built from just these sources is kept. */
function engineCache() {
  const sources = [
    ...filesIn(["core", "wasm"], /\.\w+$/),
    "CMakeLists.txt",
    "scripts/lib/toolchain.mjs",
    "package.json",
  ];
  return join(engines, fingerprint(...sources.flatMap((path) => [path, readFileSync(join(root, path))])));
}

/**
 * @param {string} from
 * @param {string} to
 */
function copyEngine(from, to) {
  mkdirSync(join(to, "wasm"), { recursive: true });
  for (const name of ENGINE_FILES) copyFileSync(join(from, name), join(to, name));
}

/** @param {string} cache */
function keepEngine(cache) {
  copyEngine(join(root, "build"), cache);
  writeFileSync(join(cache, ".whole"), "");
  const newestFirst = readdirSync(engines)
    .map((name) => join(engines, name))
    .sort((one, other) => statSync(other).mtimeMs - statSync(one).mtimeMs);
  for (const old of newestFirst.slice(ENGINES_KEPT)) rmSync(old, { recursive: true, force: true });
}

/**
 * Installs what is missing, and builds dist/ from what has changed. An install from a git URL has its packages
 * already, and is a new clone each time, so it takes the engine of an earlier build of the same sources if it can.
 */
export async function buildProduct({ isInstalling = false } = {}) {
  const tools = await buildTools();
  if (!isInstalling || !existsSync(join(root, "node_modules/esbuild"))) await installNodePackages();
  const cache = engineCache();
  const isKept = existsSync(join(cache, ".whole"));
  if (isInstalling && isKept && !existsSync(join(root, "build/wasm/.configured")))
    copyEngine(cache, join(root, "build"));
  else await buildWasm(tools);
  // Imported late: on a fresh clone the bundler has only just been installed.
  const { bundleAll } = await import("./bundle.mjs");
  await bundleAll(tools);
  if (!isKept) keepEngine(cache);
}
