import { execFile, execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { filesIn, fingerprint, unlessDone } from "./files.mjs";
import { root, stop } from "./process.mjs";

/** @import { BuildTools, CheckTools } from "./toolchain.mjs" */

export function cppFiles() {
  return filesIn(["core", "wasm", "tests"], /\.(cpp|h)$/);
}

/** @typedef {{file: string, build: string, flags: string[]}} Unit */

/**
 * @param {string} build
 * @param {string[]} flags
 * @returns {Unit[]}
 */
function unitsIn(build, flags = []) {
  /** @type {{file: string}[]} */
  const commands = JSON.parse(readFileSync(join(root, build, "compile_commands.json"), "utf8"));
  return commands.filter(({ file }) => file.includes("/Unity/")).map((command) => ({ ...command, build, flags }));
}

/**
 * Checks each of the builds' units, which between them hold all the C++, unless its object file is as it was when
 * it last passed. Both builds are up to date.
 * @param {BuildTools} tools
 * @param {CheckTools} checks
 */
export async function runClangTidy(tools, checks) {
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
  const bindings = unitsIn("build/wasm", forWasm).filter(({ file }) => file.includes("/wasm.dir/"));
  const pending = [...unitsIn("build/native"), ...bindings];
  const settings = readFileSync(join(root, ".clang-tidy"));

  /** @param {Unit} unit */
  async function check({ file, build, flags }) {
    const object = `${file}.o`;
    await unlessDone(`${object}.tidy`, fingerprint(settings, String(statSync(object).mtimeMs)), async () => {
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
