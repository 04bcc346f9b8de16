// Runs the presets of CMakePresets.json with the tools that toolchain.mjs found. Each builds in build/<preset>.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fingerprint, unlessDone } from "./files.mjs";
import { root, run } from "./process.mjs";

/** @import { BuildTools, CheckTools } from "./toolchain.mjs" */

/**
 * @param {BuildTools} tools
 * @param {string} preset
 * @param {NodeJS.ProcessEnv} env
 * @param {string[]} [settings]
 */
async function configure(tools, preset, env, settings = []) {
  const folder = join(root, "build", preset);
  const args = [
    `--preset=${preset}`,
    `-DCMAKE_MAKE_PROGRAM=${tools.ninja}`,
    `-DLIBRARIES_PREFIX=${tools.libraries}`,
    `-DEMSCRIPTEN_PREFIX=${tools.emscripten}`,
    ...settings,
  ];
  const key = fingerprint(root, tools.emscripten, readFileSync(join(root, "CMakePresets.json")), ...args);
  await unlessDone(join(folder, ".configured"), key, () => {
    rmSync(folder, { recursive: true, force: true });
    run(tools.cmake, [...args, "--log-level=WARNING"], env);
  });
}

/**
 * @param {BuildTools} tools
 * @param {"wasm" | "dev" | "wasm-lint"} preset
 */
export function configureWasm(tools, preset) {
  return configure(tools, preset, { ...tools.env, EMSCRIPTEN: tools.emscripten });
}

/** @param {BuildTools} tools */
export async function buildWasm(tools) {
  await configureWasm(tools, "wasm");
  run(tools.cmake, ["--build", "build/wasm"], tools.env);
}

/**
 * @param {BuildTools} tools
 * @param {CheckTools} checks
 * @param {"native" | "fuzz" | "editor"} [preset]
 */
export async function buildNative(tools, checks, preset = "native") {
  await configure(tools, preset, {}, [
    `-DCMAKE_CXX_COMPILER=${checks.compiler}`,
    `-DCMAKE_PREFIX_PATH=${checks.prefix}`,
    `-DCMAKE_CXX_FLAGS=${checks.flags}`,
  ]);
  // The editor needs only the generated header. Building it also brings the list of files up to date.
  run(tools.cmake, ["--build", `build/${preset}`, ...(preset === "editor" ? ["--target", "schema"] : [])]);
}
