import assert from "node:assert/strict";
import { createReadStream, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import * as library from "flamelet";
import { serve } from "../../scripts/lib/server.mjs";
import { json } from "../support/command.mjs";
import { cpuProfile, foldedStacks, recording, timedOutTrace } from "../support/files.mjs";

const { open, FlameletError } = library;

test("the package exports two names, and a dataset has a method for each command, and four more", async () => {
  assert.deepEqual(Object.keys(library), ["FlameletError", "open"]);
  assert.deepEqual(Object.keys(await open("a 1\n")), [
    "info",
    "top",
    "tree",
    "source",
    "search",
    "findings",
    "diff",
    "trace",
    "labels",
    "export",
    "report",
    "dispose",
  ]);
});

test("open takes a path, a URL, a File, a Blob, bytes, text and streams", async (context) => {
  const bytes = readFileSync(foldedStacks);
  const server = await serve(dirname(foldedStacks), 0);
  context.after(() => server.close());
  const padded = new Uint8Array([1, ...bytes, 1]);
  for (const source of [
    foldedStacks,
    pathToFileURL(foldedStacks),
    `${server.url}rideshare-perf.folded`,
    new File([bytes], "x"),
    new Blob([bytes]),
    Object.defineProperty(new Blob([bytes]), Symbol.toStringTag, { value: "Upload" }),
    padded.subarray(1, -1),
    new Uint8Array(bytes).buffer,
    bytes.toString(),
    { name: "named", data: bytes.toString() },
    new Blob([bytes]).stream(),
    createReadStream(foldedStacks, "utf8"),
    new Response(bytes),
  ]) {
    assert.equal((await (await open(source)).top()).total, 419);
  }
  await assert.rejects(open(`${server.url}missing`), { code: "bad-input", message: /answered 404/ });
});

test("its answers are the command line's", async () => {
  const fractions = [];
  const profile = await open(cpuProfile, { onProgress: ({ fraction }) => fractions.push(fraction) });
  assert.equal(fractions.at(-1), 1);
  assert.deepEqual(await profile.info(), json(["info", cpuProfile]));
  assert.deepEqual(
    await profile.labels({ metric: "samples" }),
    json(["info", cpuProfile, "--metric", "samples"]).labels,
  );
  assert.deepEqual(
    await profile.top({ where: "vehicle=car", limit: 3 }),
    json(["top", cpuProfile, "--where", "vehicle=car", "--limit", "3"]),
  );
  const both = await open(cpuProfile, { base: recording("before") });
  assert.deepEqual(
    await both.diff({ scale: "share" }),
    json(["diff", recording("before"), cpuProfile, "--scale", "share"]),
  );
  assert.deepEqual(await (await open(timedOutTrace)).trace(), json(["trace", timedOutTrace]));
});

test("a search counts nested hits once", async () => {
  const found = await (await open("walk;walk;visit 3\nwalker 1\nother 6\n")).search("walk");
  assert.deepEqual(
    [found.hits, found.covered, found.total, found.functions.map(({ name }) => name)],
    [3, 4, 10, ["walker", "walk"]],
  );
});

test("a fault is a FlameletError with a code, and leaves the dataset of use until it is disposed", async () => {
  const hasCode = (code) => (fault) => fault instanceof FlameletError && fault.code === code;
  await assert.rejects(open("no/such/file"), hasCode("bad-input"));
  await assert.rejects(open(7), hasCode("bad-request"));
  await assert.rejects(open(cpuProfile, { signal: AbortSignal.abort() }), hasCode("cancelled"));
  const dataset = await open("a 1\n");
  const refusals = [
    dataset.top({ metric: "nope" }),
    dataset.export("png"),
    dataset.export("svg", { redact: true }),
    dataset.diff({ slowest: true }),
    dataset.top({ selector: 'a="b"' }),
    dataset.trace({ trace: "1" }),
    dataset.export("folded", { state: { where: 'a="b"' } }),
    open("a 1\n", { baseline: "a 2\n" }),
  ];
  await Promise.all(refusals.map((refused) => assert.rejects(refused, hasCode("bad-request"))));
  await assert.rejects(dataset.top({ range: { start: 0, end: 1 } }), /A range is \{ from, to \}/);
  assert.equal(new TextDecoder().decode(await dataset.export("folded")), "a 1\n");
  dataset.dispose();
  await assert.rejects(dataset.top(), hasCode("cancelled"));
});

test("the builds for the browser do no harm where there is no DOM", async () => {
  const before = Object.keys(globalThis);
  for (const name of ["index", "split"])
    assert.deepEqual(Object.keys(await import(`../../dist/lib/${name}.js`)), ["FlameletError", "open"]);
  assert.deepEqual(Object.keys(globalThis), before);
});
