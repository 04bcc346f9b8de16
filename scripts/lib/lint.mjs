import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { configureWasm } from "./cmake.mjs";
import { filesIn, fingerprint, unlessDone } from "./files.mjs";
import { root, run, stop } from "./process.mjs";

/** @import { BuildTools, CheckTools } from "./toolchain.mjs" */

export function cppFiles() {
  return filesIn(["core", "wasm", "tests"], /\.(cpp|h)$/);
}

/** @typedef {{name: string, build: string, folders: string[], flags: string[]}} Unit */

/**
 * Checks a few units, which between them hold all the C++, unless their sources are as they were when they last
 * passed. The native build is up to date.
 * @param {BuildTools} tools
 * @param {CheckTools} checks
 */
export async function runClangTidy(tools, checks) {
  // A folder of its own, since the engine may be building meanwhile. Building the smallest unit brings the lists of
  // sources and Emscripten's headers up to date.
  const wasmBuild = "build/wasm-lint";
  await configureWasm(tools, wasmBuild);
  run(tools.cmake, ["--build", wasmBuild, "--target", "libc"], tools.env);
  const env = { ...process.env, ...tools.env };
  const sysroot = join(
    execFileSync(join(tools.emscripten, "em-config"), ["CACHE"], { env, encoding: "utf8" }).trim(),
    "sysroot",
  );
  const forWasm = [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
    "-D__SSE4_2__",
    "-D__SSE4_1__",
    "-D__SSSE3__",
    "-D__SSE3__",
    "-D__SSE2__",
    "-D__SSE__",
    "-Wno-unused-command-line-argument",
  ];
  /** @type {Unit[]} */
  const pending = [
    { name: "libc", build: wasmBuild, folders: ["core", "wasm"], flags: forWasm },
    { name: "bindings", build: wasmBuild, folders: ["core", "wasm"], flags: forWasm },
    { name: "cases", build: "build/native", folders: ["core", "tests"], flags: [] },
    { name: "whole_core", build: "build/native", folders: ["core"], flags: [] },
  ];

  /** @param {Unit} unit */
  async function check({ name, build, folders, flags }) {
    const file = join(root, build, "CMakeFiles", `${name}.dir/Unity/unity_0_cxx.cxx`);
    const sources = [".clang-tidy", ...filesIn(folders, /\.(cpp|h)$/)].map((path) => readFileSync(join(root, path)));
    await unlessDone(`${file}.tidy`, fingerprint(...sources), async () => {
      const args = ["--quiet", "-p", build, ...flags.map((flag) => `--extra-arg=${flag}`), file];
      await promisify(execFile)(checks.clangTidy, args, { cwd: root, maxBuffer: 1 << 26 }).catch(
        ({ stdout, stderr }) => {
          throw new Error(stdout || stderr);
        },
      );
    });
  }

  let hasFailed = false;
  async function work() {
    for (let unit = pending.pop(); unit; unit = pending.pop()) {
      await check(unit).catch((fault) => {
        console.error(fault.message);
        hasFailed = true;
      });
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (hasFailed) stop("clang-tidy found faults.");
}
