import { rmSync } from "node:fs";
import { join } from "node:path";
import { fingerprint, unlessDone } from "./files.mjs";
import { root, run } from "./process.mjs";

/** @import { BuildTools, CheckTools } from "./toolchain.mjs" */

/**
 * @param {BuildTools} tools
 * @param {string} folder
 * @param {string[]} settings
 */
async function configure(tools, folder, settings) {
  const args = [
    "-S",
    root,
    "-B",
    folder,
    "-G",
    "Ninja",
    `-DCMAKE_MAKE_PROGRAM=${tools.ninja}`,
    `-DFLATBUFFERS_PREFIX=${tools.flatbuffers}`,
    ...settings,
  ];
  await unlessDone(join(folder, ".configured"), fingerprint(...args), () => {
    rmSync(folder, { recursive: true, force: true });
    run(tools.cmake, [...args, "--log-level=WARNING"], tools.env);
  });
}

/**
 * @param {BuildTools} tools
 * @param {string} folder
 */
export function configureWasm(tools, folder) {
  return configure(tools, join(root, folder), [
    `-DCMAKE_TOOLCHAIN_FILE=${join(tools.emscripten, "cmake/Modules/Platform/Emscripten.cmake")}`,
  ]);
}

/** @param {BuildTools} tools */
export async function buildWasm(tools) {
  await configureWasm(tools, "build/wasm");
  run(tools.cmake, ["--build", "build/wasm"], tools.env);
}

/**
 * @param {BuildTools} tools
 * @param {CheckTools} checks
 * @param {string[]} [settings]
 */
export async function buildNative(tools, checks, folder = "build/native", settings = []) {
  await configure({ ...tools, env: {} }, join(root, folder), [
    ...settings,
    `-DCMAKE_CXX_COMPILER=${checks.compiler}`,
    `-DCMAKE_PREFIX_PATH=${checks.prefix}`,
    `-DCMAKE_CXX_FLAGS=${checks.flags}`,
  ]);
  run(tools.cmake, ["--build", folder]);
}

/**
 * @param {BuildTools} tools
 * @param {CheckTools} checks
 */
export function buildFuzzer(tools, checks) {
  return buildNative(tools, checks, "build/fuzz", ["-DFUZZ=ON"]);
}
