import { spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Ends the script with a message that the reader can act on, and no stack trace.
 * @param {string} message
 * @returns {never}
 */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

/**
 * The path of the first of these programs that is on PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isExecutable);
}

/** @param {string} path */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile(); // an emsdk puts a folder called cmake on PATH
  } catch {
    return false;
  }
}

/**
 * Runs a program in the project's root, and returns whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function attempt(program, args, env = {}) {
  return spawnSync(program, args, { cwd: root, stdio: "inherit", env: { ...process.env, ...env } }).status === 0;
}

/**
 * Runs a program in the project's root, and stops the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
export function run(program, args, env) {
  if (!attempt(program, args, env)) stop(`Failed: ${[program, ...args].join(" ").slice(0, 200)}`);
}

/**
 * Works through the items in order, by default as many at a time as there are processors.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => Promise<void>} work
 * @param {number} [jobs]
 */
export async function forEachInParallel(items, work, jobs = availableParallelism()) {
  const pending = items.values();
  async function worker() {
    for (const item of pending) await work(item);
  }
  await Promise.all(Array.from({ length: jobs }, worker));
}
