import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { engineClass, generatedFiles } from "../../scripts/lib/generate.mjs";
import { root } from "../../scripts/lib/process.mjs";

const Engine = await engineClass(join(root, "build/engine.cjs"), join(root, "dist/lib/engine.wasm"));

test("the module that ships has simdjson's SIMD kernel, not its scalar fallback", () => {
  assert.equal(Engine.jsonKernel(), "westmere");
});

test("the shell's types and tables are those of the core: if not, run `npm run dev -- --once`", () => {
  for (const { path, text } of generatedFiles(Engine.describe()))
    assert.equal(readFileSync(join(root, path), "utf8"), text, path);
});
