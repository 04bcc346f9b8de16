import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import createModule from "../../build/wasm/engine.cjs";

test("the module that ships has simdjson's SIMD kernel, not its scalar fallback", async () => {
  const module = new WebAssembly.Module(readFileSync(new URL("../../dist/lib/engine.wasm", import.meta.url)));
  const { Engine } = await createModule({
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(module, imports)),
  });
  assert.equal(Engine.jsonKernel(), "westmere");
});
