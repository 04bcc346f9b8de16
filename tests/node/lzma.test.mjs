import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { packLzma } from "../../scripts/lib/lzma.mjs";
import { buildTools } from "../../scripts/lib/toolchain.mjs";
import { importSource } from "../support/source.mjs";

const { unpackLzma } = await importSource("web/engine/lzma.ts");
const engine = readFileSync(new URL("../../dist/lib/engine.wasm", import.meta.url));

for (const [name, bytes] of Object.entries({
  "the engine": engine,
  "a long run": Buffer.alloc(100_000, 7),
  "bytes with no pattern": gzipSync(engine.subarray(0, 50_000)),
})) {
  test(`LZMA gives back ${name}, byte for byte`, async () => {
    const parts = unpackLzma(packLzma(bytes, await buildTools()));
    let step = parts.next();
    while (!step.done) step = parts.next();
    assert.ok(bytes.equals(step.value));
  });
}
