import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { filesIn } from "../../scripts/lib/files.mjs";
import { root } from "../../scripts/lib/process.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const folderOf = (path) => /^(?:core|web)\/\w+|^\w+/.exec(path)[0];

/** The table in the manual is the rule: a folder, and those that it may use. */
const allowed = new Map();
for (const [, folder, uses] of read("docs/architecture.md").matchAll(/^\| `([\w/]+)` +\|[^|]+\|([^|]*)\|$/gm)) {
  const side = folder.startsWith("core/") || folder === "wasm" ? "core" : "web";
  const direct = (uses.match(/\w+/g) ?? []).map((name) => `${side}/${name}`);
  // A name that is not yet in the table stays undefined, so there can be no cycle.
  allowed.set(folder, [folder, ...direct.flatMap((name) => allowed.get(name))]);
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
    uses.filter(([path, used]) => !allowed.get(folderOf(path))?.includes(folderOf(used))),
    [],
  );
});

test("the core knows nothing of JavaScript", () => {
  assert.deepEqual(
    filesIn(["core"], /\.(h|cpp)$/).filter((path) => /#include <emscripten/.test(read(path))),
    [],
  );
});
