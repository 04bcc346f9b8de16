import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./process.mjs";

/**
 * The files below these folders whose names match, relative to the project's root.
 * @param {string[]} folders
 * @param {RegExp} pattern
 */
export function filesIn(folders, pattern) {
  return folders
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
    )
    .filter((path) => pattern.test(path))
    .sort();
}

/** @param {...(string | Uint8Array)} parts */
export function fingerprint(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 12);
}

/**
 * Runs `work` unless the stamp file records that it has already completed for this key.
 * @param {string} stamp
 * @param {string} key
 * @param {() => void | Promise<void>} work
 */
export async function unlessDone(stamp, key, work) {
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === key) return;
  await work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, key);
}
