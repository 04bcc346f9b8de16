import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn, fingerprint } from "../scripts/lib/files.mjs";
import { root, run } from "../scripts/lib/process.mjs";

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
 * @param {string} label the generator's kind and size, as in "folded 100"
 * @param {string} [seed]
 * @returns {Input}
 */
export function generate(label, seed) {
  const sources = filesIn(["bench/workloads"], /\.\w+$/).map((path) => readFileSync(join(root, path)));
  const folder = join(root, "build/bench", fingerprint(...sources, seed ?? ""));
  const path = join(folder, `${label.replace(" ", "-")}${EXTENSIONS[label.split(" ")[0] ?? ""] ?? ""}`);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(`${path}.expect.json`))
    run(process.execPath, [
      "--max-old-space-size=8192",
      "bench/workloads/generate.mjs",
      ...label.split(" "),
      path,
      ...(seed ? [seed] : []),
    ]);
  return { label, path, expected: JSON.parse(readFileSync(`${path}.expect.json`, "utf8")) };
}
