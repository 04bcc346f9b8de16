// Reading side by side, with real threads. A source that is no path is always read by one.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import os from "node:os";
import { test } from "node:test";
import threads from "node:worker_threads";
import { gunzipSync, gzipSync } from "node:zlib";
import { open } from "../../dist/lib/node.js";
import { flamelet } from "../support/command.mjs";
import { cpuProfile, perfScript } from "../support/files.mjs";
import { largeFolded, scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();
const { Worker } = threads;

/** Opens paths on a machine of three cores. The main thread starts late, so the helpers are sure to have done their jobs. */
async function openHelped(context, paths) {
  const news = [];
  context.mock.method(os, "availableParallelism", () => 3);
  context.after(() => Object.assign(threads, { Worker }));
  threads.Worker = class extends Worker {
    constructor(script, { workerData, ...options }) {
      // The thread says through shared memory that it has ended, since this one cannot take messages meanwhile.
      const ended = new Int32Array(new SharedArrayBuffer(4));
      const source = `const { ended } = require("node:worker_threads").workerData;
        process.on("exit", () => { ended[0] = 1; Atomics.notify(ended, 0); });
        require(require("node:url").fileURLToPath(${JSON.stringify(script)}));`;
      super(source, { ...options, eval: true, workerData: { ...workerData, ended } });
      this.on("message", (message) => news.push(message));
      assert.notEqual(Atomics.wait(ended, 0, 0, 60_000), "timed-out");
    }
  };
  const dataset = await open(paths);
  return { dataset, sent: news.filter(({ bytes }) => bytes).length };
}

async function assertAsAlone(dataset, paths) {
  const alone = await open(paths.map((name) => ({ name, data: readFileSync(name) })));
  assert.deepEqual(await dataset.info(), await alone.info());
  assert.ok(Buffer.from(await dataset.export("snapshot")).equals(await alone.export("snapshot")));
}

test("a large file of lines is read in parts, and a part with a warning is read again in its place", async (context) => {
  const path = scratch("large.folded");
  const text = largeFolded(300);
  writeFileSync(path, `${text.slice(0, text.lastIndexOf("main;"))}not a stack\n`);
  const { dataset, sent } = await openHelped(context, [path]);
  assert.equal(sent, 4);
  assert.match((await dataset.info()).warnings[0].message, new RegExp(`first line ${text.split("\n").length - 1}:`));
  await assertAsAlone(dataset, [path]);
});

test("large perf script output is read in parts", async (context) => {
  const path = scratch("large.perf");
  const text = gunzipSync(readFileSync(perfScript));
  writeFileSync(path, Buffer.concat(Array(Math.ceil(150e6 / text.length)).fill(text)));
  const { dataset, sent } = await openHelped(context, [path]);
  assert.equal(sent, 3);
  await assertAsAlone(dataset, [path]);
});

test("many files are read side by side, and a damaged one gives the error that it gives alone", async (context) => {
  mkdirSync(scratch("fleet"));
  const paths = Array.from({ length: 110 }, (_, index) => scratch("fleet", `${index}.folded`));
  for (const [index, path] of paths.entries())
    writeFileSync(path, gzipSync(`main;f${index % 7} ${index + 1}\n${index % 50 ? "" : "junk\n"}`));
  const { dataset, sent } = await openHelped(context, paths);
  assert.equal(sent, 109);
  await assertAsAlone(dataset, paths);

  writeFileSync(scratch("fleet", "notes.txt"), "Dear reader,\n");
  const ofFolder = (await openHelped(context, [scratch("fleet")])).dataset;
  assert.equal((await ofFolder.top()).total, (110 * 111) / 2);
  assert.match((await ofFolder.info()).warnings.at(-1).message, /Skipped.*notes\.txt/);

  for (const path of [paths[60], paths[100]]) writeFileSync(path, readFileSync(cpuProfile).subarray(0, 500));
  const { stderr } = flamelet(["top", paths[60]]);
  await assert.rejects(openHelped(context, paths), ({ message }) => `flamelet: ${message}\n` === stderr);
});
