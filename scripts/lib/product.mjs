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

/** Returns the cache folder for an engine built from the current sources. */
function engineCache() {
  const sources = [
    ...filesIn(["core", "wasm", "cmake"], /\.\w+$/),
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
 * Installs missing tools, and brings dist/ up to date. With `isInstalling`, npm has already installed the packages. An
 * install from a git URL is a fresh clone each time, so it reuses a cached engine of the same sources if there is one.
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
  const { bundleRelease } = await import("./bundle.mjs");
  await bundleRelease(tools);
  if (!isKept) keepEngine(cache);
}
