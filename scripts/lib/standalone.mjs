// Checks that each file of the core compiles by itself, as clangd compiles it. The unity builds hide a missing #include,
// because there a file sees everything that the files before it included.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { fingerprint } from "./files.mjs";
import { forEachInParallel } from "./process.mjs";

const PASSES_KEPT = 5000;
/** A precompiled header costs about as much time as it saves on this many files. */
const FEWEST_SHARERS = 5;

/**
 * @typedef {object} Source
 * @property {string} path relative to the include folder
 * @property {string} key changes when the file or any project header that it reaches does
 * @property {Set<string>} headers all that it includes, directly or through project headers, as `"a.h"` or `<a>`
 */

/**
 * @param {string} folder
 * @param {string} path
 * @param {string} salt
 * @returns {Source}
 */
function scan(folder, path, salt) {
  const reached = new Set([path]);
  const headers = new Set();
  const texts = [];
  for (const name of reached) {
    const text = readFileSync(join(folder, name), "utf8");
    texts.push(name, text);
    for (const [, header, own] of text.matchAll(/^#include (<.+?>|"(.+?)")/gm)) {
      const found = own && [join(dirname(name), own), own].find((candidate) => existsSync(join(folder, candidate)));
      if (found) reached.add(found);
      headers.add(found ? `"${found}"` : header);
    }
  }
  return { path, key: fingerprint(salt, ...texts), headers };
}

/**
 * A precompiled header that adds `headers` to its parent, and the files to compile with it.
 * @typedef {{parent?: Group, headers: string[], sources: Source[]}} Group
 */

/**
 * Most of the time goes to parsing headers, so this sorts the files into a tree of precompiled ones. A file gets only
 * headers that it includes anyway, so they cannot hide a missing #include. Parents come before their children.
 * @param {Source[]} sources
 */
function groupBySharedHeaders(sources) {
  /** @type {Group[]} */
  const groups = [{ headers: [], sources }];
  for (const group of groups) {
    const loaded = new Set();
    for (let /** @type {Group | undefined} */ above = group; above; above = above.parent)
      for (const header of above.headers) loaded.add(header);
    for (;;) {
      const candidates = [...new Set(group.sources.flatMap(({ headers }) => [...headers]))].filter(
        (header) => !loaded.has(header),
      );
      // The best split saves the most parsing: its number of headers times its number of files.
      const [best] = candidates
        .map((header) => group.sources.filter(({ headers }) => headers.has(header)))
        .filter((sharers) => sharers.length >= FEWEST_SHARERS)
        .map((sharers) => ({
          parent: group,
          headers: candidates.filter((header) => sharers.every(({ headers }) => headers.has(header))),
          sources: sharers,
        }))
        .sort((one, other) => other.headers.length * other.sources.length - one.headers.length * one.sources.length);
      if (!best) break;
      groups.push(best);
      group.sources = group.sources.filter((source) => !best.sources.includes(source));
    }
  }
  return groups;
}

/**
 * Returns the compiler's errors for each file that does not compile alone. Files that passed before are skipped.
 * @param {object} options
 * @param {string} options.folder the include folder, which has the files
 * @param {string[]} options.paths
 * @param {string} options.compiler
 * @param {string[]} options.flags
 * @param {string} options.salt a fingerprint of the compiler, the libraries and generated headers
 * @param {string} options.cache a file that lists the keys that have passed
 * @returns {Promise<Map<string, string>>}
 */
export async function standaloneErrors({ folder, paths, compiler, flags, salt, cache }) {
  const passed = new Set(existsSync(cache) ? readFileSync(cache, "utf8").split("\n") : []);
  const sources = paths.map((path) => scan(folder, path, salt));
  const errors = new Map();
  /** @param {...string} args */
  const compile = (...args) => promisify(execFile)(compiler, [...flags, `-I${folder}`, "-ferror-limit=3", ...args]);

  const scratch = mkdtempSync(join(tmpdir(), "flamelet-"));
  /** @type {Map<Group | undefined, Promise<string[]>>} the flags that load each group's precompiled header */
  const precompiled = new Map();
  /**
   * @param {Group} group
   * @param {string} path
   */
  async function precompile({ parent, headers }, path) {
    const inherited = (await precompiled.get(parent)) ?? [];
    if (headers.length === 0) return inherited;
    writeFileSync(path, headers.map((header) => `#include ${header}\n`).join(""));
    return compile(...inherited, "-c", "-xc++-header", path, "-fpch-instantiate-templates", "-o", `${path}.pch`).then(
      () => ["-include-pch", `${path}.pch`],
      () => inherited, // the files that include the faulty header report its errors
    );
  }

  try {
    const groups = groupBySharedHeaders(sources.filter(({ key }) => !passed.has(key)));
    await forEachInParallel(groups, async (group) => {
      precompiled.set(group, precompile(group, join(scratch, `${precompiled.size}.h`)));
      const loading = (await precompiled.get(group)) ?? [];
      for (const { path } of group.sources) {
        const language = path.endsWith(".h") ? "-xc++-header" : "-xc++";
        await compile(...loading, "-fsyntax-only", language, join(folder, path)).catch((fault) =>
          errors.set(path, fault.stderr || fault.message),
        );
      }
    });
  } finally {
    rmSync(scratch, { recursive: true });
  }

  const current = new Set(sources.filter(({ path }) => !errors.has(path)).map(({ key }) => key));
  mkdirSync(dirname(cache), { recursive: true });
  writeFileSync(cache, [...new Set([...current, ...passed])].slice(0, PASSES_KEPT).join("\n"));
  return errors;
}
