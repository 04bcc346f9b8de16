import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { filesIn } from "../../scripts/lib/files.mjs";
import { root } from "../../scripts/lib/process.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");

/** The table in the manual is the rule: a folder, and those that it may use. */
const allowed = new Map();
for (const [, folder, uses] of read("docs/architecture.md").matchAll(/^\| `([\w/*]+)` +\|[^|]+\|([^|`]*)\|$/gm)) {
  const side = folder.startsWith("core/") || folder === "wasm" ? "core" : "web";
  const direct = (uses.match(/[\w/*]+/g) ?? []).map((name) => `${side}/${name}`);
  // A name that is not yet in the table stays undefined, so there can be no cycle.
  allowed.set(folder, [folder, ...direct.flatMap((name) => allowed.get(name))]);
}

/** The row of the innermost folder that holds the file. A row that ends in a star is for each folder with no row. */
function rowOf(path) {
  const folder = dirname(path);
  if (folder === ".") return undefined;
  return [folder, `${dirname(folder)}/*`].find((row) => allowed.has(row)) ?? rowOf(folder);
}

function mayUse(path, used) {
  const row = rowOf(path);
  // Folders that share a row may not use each other.
  if (row?.endsWith("*") && rowOf(used) === row) return dirname(used) === dirname(path);
  return allowed.get(row)?.includes(rowOf(used));
}

test("each folder may use only folders that are listed before it", () => {
  assert.deepEqual(
    [...allowed].filter(([, uses]) => uses.includes(undefined)).map(([folder]) => folder),
    [],
  );
});

function usesOf(path) {
  if (path.endsWith(".ts"))
    return [...read(path).matchAll(/"(\.\.?\/[^"]+\.(?:ts|css))"/g)].map(([, used]) => join(dirname(path), used));
  return [...read(path).matchAll(/^#include "(\w+\/[^"]+)"/gm)].map(([, used]) => `core/${used}`);
}

test("no file uses a folder that its own may not", () => {
  const files = filesIn(["core", "wasm", "web", "cli", "demo"], /\.(h|cpp|ts)$/);
  const uses = files.flatMap((path) => usesOf(path).map((used) => [path, used]));
  assert.ok(uses.length > files.length);
  assert.deepEqual(
    uses.filter(([path, used]) => !mayUse(path, used)),
    [],
  );
});

test("no file of the shell imports itself, however indirectly", () => {
  const cleared = new Set();
  function visit(path, importers) {
    assert.ok(!importers.includes(path), [...importers, path].join(" → "));
    if (cleared.has(path) || !path.endsWith(".ts")) return;
    for (const used of usesOf(path)) visit(used, [...importers, path]);
    cleared.add(path);
  }
  for (const path of filesIn(["web", "cli"], /\.ts$/)) visit(path, []);
  assert.ok(cleared.size > 50);
});

test("the core knows nothing of JavaScript", () => {
  assert.deepEqual(
    filesIn(["core"], /\.(h|cpp)$/).filter((path) => /#include <emscripten/.test(read(path))),
    [],
  );
});
