import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { engineClass } from "../../scripts/lib/generate.mjs";
import { root } from "../../scripts/lib/process.mjs";

const Engine = await engineClass(join(root, "build/engine.cjs"), join(root, "dist/lib/engine.wasm"));

test("the module that ships has simdjson's SIMD kernel, not its scalar fallback", () => {
  assert.equal(Engine.jsonKernel(), "westmere");
});
