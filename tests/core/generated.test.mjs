import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { generatedFiles } from "../../scripts/lib/generate.mjs";
import { root } from "../../scripts/lib/process.mjs";

test("the shell's types and tables are those of the core: if not, run `npm run dev -- --once`", () => {
  for (const { path, text } of generatedFiles(execFileSync(join(root, "build/native/describe"), { encoding: "utf8" })))
    assert.equal(readFileSync(join(root, path), "utf8"), text, path);
});
