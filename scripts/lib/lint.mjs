import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { buildNative, configureWasm } from "./cmake.mjs";
import { filesIn, fingerprint, unlessDone } from "./files.mjs";
import { forEachInParallel, root, run, stop } from "./process.mjs";
import { standaloneErrors } from "./standalone.mjs";
import { cacheFolder } from "./toolchain.mjs";

/** @import { BuildTools, CheckTools } from "./toolchain.mjs" */

export function cppFiles() {
  return filesIn(["core", "wasm", "tests"], /\.(cpp|h)$/);
}

/** @typedef {{name: string, build: string, folders: string[], flags: string[]}} Unit */

/**
 * Checks a few units that together hold all the C++, skipping any that is unchanged since it last passed. Requires an
 * up-to-date native build.
 * @param {BuildTools} tools
 * @param {CheckTools} checks
 */
export async function runClangTidy(tools, checks) {
  // Uses a separate build folder, because the engine may be building at the same time. Building the smallest unit brings
  // the lists of sources and Emscripten's headers up to date.
  const wasmBuild = "build/wasm-lint";
  await configureWasm(tools, "wasm-lint");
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
  const units = [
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
  // The largest unit is last in the list, and should start first.
  await forEachInParallel(units.reverse(), (unit) =>
    check(unit).catch((fault) => {
      console.error(fault.message);
      hasFailed = true;
    }),
  );
  if (hasFailed) stop("clang-tidy reported errors.");
}

/**
 * Compiles each file of the core by itself, with the flags that clangd uses.
 * @param {BuildTools} tools
 * @param {CheckTools} checks
 */
export async function checkIncludes(tools, checks) {
  await buildNative(tools, checks, "editor");
  /** @type {{file: string, command: string}[]} */
  const database = JSON.parse(readFileSync(join(root, "build/editor/compile_commands.json"), "utf8"));
  const entry = database.find(({ file }) => file.startsWith(join(root, "core")));
  const flags = [
    ...(entry?.command ?? "").matchAll(/ (-std\S+|-D(?:SIMDJSON|MSGPACK)\S+)| (-isystem) (?:"(.+?)"|(\S+))/g),
  ].flatMap(([, ...parts]) => parts.filter(Boolean));
  const settings = ["package-lock.json", "scripts/lib/toolchain.mjs", "build/editor/generated/snapshot_generated.h"];
  const errors = await standaloneErrors({
    folder: join(root, "core"),
    paths: filesIn(["core"], /\.(cpp|h)$/).map((path) => relative("core", path)),
    compiler: checks.compiler,
    flags: [...flags, "-w"],
    salt: fingerprint(checks.compiler, ...settings.map((path) => readFileSync(join(root, path)))),
    cache: join(cacheFolder, "standalone-passes"),
  });
  for (const text of errors.values()) console.error(text);
  if (errors.size > 0)
    stop(`These files do not compile alone, probably for lack of an #include: ${[...errors.keys()].join(", ")}.`);
}
