import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fingerprint } from "../scripts/lib/files.mjs";
import { root, run, stop } from "../scripts/lib/process.mjs";

/**
 * @typedef {object} Expected What the generator counted while it wrote.
 * @property {number} [total]
 * @property {{name: string, self: number}[]} [top]
 * @property {number} [spans]
 * @property {number} [errors]
 */

// Flamelet goes by content, but a peer may need the usual name.
/** @type {Record<string, string>} */
const EXTENSIONS = { folded: ".folded", pprof: ".pb.gz", otlp: ".json" };

/** @typedef {{label: string, path: string, expected: Expected}} Input */

/**
 * Writes an input under build/, unless it is there already.
 * @param {string} generator
 * @param {string} label the generator's kind and size, as in "folded 100"
 * @param {string} seed
 * @returns {Input}
 */
export function generate(generator, label, seed) {
  if (!existsSync(generator)) stop(`The benchmark needs the workload generator. Name it with --generator PATH.`);
  const folder = join(root, "build/bench", fingerprint(readFileSync(generator), seed));
  const path = join(folder, `${label.replace(" ", "-")}${EXTENSIONS[label.split(" ")[0] ?? ""]}`);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(`${path}.expect.json`)) run(process.execPath, [generator, ...label.split(" "), path, seed]);
  return { label, path, expected: JSON.parse(readFileSync(`${path}.expect.json`, "utf8")) };
}
