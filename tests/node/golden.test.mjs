// Holds every command's output and every engine reply to what was recorded. After a change that is meant to alter
// them, `npm run golden` records them again, and the diff of tests/golden/outputs is part of the review.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { commandOutputs } from "../golden/commands.mjs";
import { inputs } from "../golden/inputs.mjs";
import { engineReplies } from "../golden/replies.mjs";

const LONGEST = 1500;

function withSortedKeys(_key, value) {
  if (ArrayBuffer.isView(value)) return [...value];
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** A long output is kept as its start and a hash of the whole. GOLDEN=full keeps it all, to see what changed. */
function lineOf(question, answer) {
  const text = JSON.stringify(answer, withSortedKeys);
  if (text.length <= LONGEST || process.env.GOLDEN === "full") return `${question}\t${text}`;
  const hash = createHash("sha256").update(text).digest("hex").slice(0, 16);
  return `${question}\t${text.slice(0, LONGEST).toWellFormed()}… ${hash}`;
}

describe("golden outputs", { concurrency: 2 }, () => {
  for (const [name, input] of Object.entries(inputs)) {
    test(name, async () => {
      const lines = [];
      for (const outputs of [commandOutputs, engineReplies])
        for await (const [question, answer] of outputs(input)) lines.push(lineOf(question, answer));
      const path = join(root, `tests/golden/outputs/${name}.txt`);
      if (process.env.GOLDEN) writeFileSync(path, `${lines.join("\n")}\n`);
      assert.deepEqual(lines, readFileSync(path, "utf8").trimEnd().split("\n"));
    });
  }
});
