// A program written against a release keeps working. tests/browser/released.test.mjs holds the element's part.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import * as library from "../../dist/lib/node.js";
import { root } from "../../scripts/lib/process.mjs";
import { flamelet, json } from "../support/command.mjs";
import { cpuProfile, recording, timedOutTrace, traces } from "../support/files.mjs";
import * as released from "../support/released.mjs";
import { scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();
const missingFrom = (present, wanted) => wanted.filter((name) => !present.includes(name));

test("the package has its released entries and exports", () => {
  const { exports, bin } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  assert.deepEqual(missingFrom(Object.keys(exports), released.packageExports), []);
  assert.ok(bin.flamelet);
  assert.deepEqual(missingFrom(Object.keys(library), released.moduleExports), []);
});

test("a dataset has its released methods, and they take their released options", async () => {
  const { signal } = new AbortController();
  const dataset = await library.open(traces, { base: traces, onProgress() {}, signal });
  for (const format of released.exportFormats) assert.ok((await dataset.export(format)).length > 0, format);
  const { id } = await dataset.trace();
  assert.equal((await dataset.trace({ id })).id, id);
  assert.ok((await dataset.export("svg", { id })).length > 0);
  for (const [method, args] of Object.entries(released.calls)) await dataset[method](...args);

  const stacks = await library.open("main;work 5\n");
  assert.equal((await stacks.top({ unit: "milliseconds" })).unit, "milliseconds");
});

test("each command takes its released flags", () => {
  for (const [command, flags] of Object.entries(released.flags)) {
    // Flags are checked before any file is read, so a missing file (1) means that none was refused (2).
    const { status, stderr } = flamelet([...(command ? [command] : []), scratch("missing.json"), ...flags]);
    assert.equal(status, 1, `${command}: ${stderr}`);
  }
  for (const flag of ["--help", "-h", "--version"]) assert.equal(flamelet([flag]).status, 0);
  assert.equal(flamelet(["diff", recording("before"), cpuProfile, "--markdown"]).status, 0);
  assert.equal(flamelet(["top", cpuProfile, "--no-such-flag"]).status, 2);
  assert.equal(flamelet(["diff", recording("before"), cpuProfile, "--fail-above", "5"]).status, 3);
});

function keysOf(value, prefix = "") {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, prefix));
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => [prefix + key, ...keysOf(member, `${prefix}${key}.`)]);
}

test("each command's JSON has its released keys", () => {
  const outputs = {
    info: [json(["info", traces]), json(["info", "-"], "main;work 5\nmain;rest 4\nmain;idle 2\nnot a stack\n")],
    top: [json(["top", cpuProfile])],
    tree: [json(["tree", cpuProfile]), json(["tree", cpuProfile, "--function", "main.mutexLock"])],
    findings: [json(["findings", cpuProfile])],
    diff: [json(["diff", recording("before"), cpuProfile]), json(["diff", traces, "--slowest"])],
    trace: [json(["trace", timedOutTrace])],
    convert: [json(["convert", cpuProfile, "--to", "folded", "-o", scratch("out.folded")])],
  };
  for (const [command, keys] of Object.entries(released.jsonKeys))
    assert.deepEqual(missingFrom(keysOf(outputs[command]), keys), [], command);
});

test("the engine takes each released value of each view-state key", async () => {
  const dataset = await library.open(traces);
  for (const [key, values] of Object.entries(released.stateKeys))
    for (const value of values) {
      const snapshot = await dataset.export("snapshot", { state: { view: "flame", [key]: value } });
      assert.ok(gunzipSync(snapshot).includes(`"${key}":${JSON.stringify(value)}`), key);
    }
});
