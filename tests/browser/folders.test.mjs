// Folders and archives on the page. tests/node/archives.test.mjs has the details of the formats.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/lib/process.mjs";
import { serve } from "../../scripts/lib/server.mjs";
import { macAttributes, perfData, tarred, writeFolder, zipped, zstdFrame } from "../support/archives.mjs";
import { json } from "../support/command.mjs";
import { zstdFixture } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { eventually, newViewer, openReport } from "../support/viewer.mjs";

const scratch = scratchFolder();

const runs = [
  ["README", "See the wiki.\n"],
  ["run-10", "main;a 4\n"],
  ["run-2", gzipSync("main;a 2\n")],
  ["more/run-1", "main;b 1\n"],
  ["__MACOSX/._run-2", macAttributes],
];
const base = writeFolder(scratch("base"), runs);
const baseFiles = ["base/more/run-1", "base/run-2", "base/run-10"];
const zipFiles = ["runs.zip/run-10", "runs.zip/run-2", "runs.zip/more/run-1"];
writeFolder(scratch(), [
  ["runs.zip", await zipped(runs)],
  ["one", "main;a 8\n"],
  ["other", "main;b 16\n"],
]);

const hasSides = (viewer, ...sides) =>
  eventually(async () => {
    const { compare } = await viewer.state();
    assert.deepEqual([compare?.base.files, compare?.new.files], sides);
    assert.equal(await viewer.page.getAttribute("flamelet-viewer", "status"), "ready");
  });

const submit = (viewer, choice) => viewer.page.click(`.file-choice button[value=${choice}]`);

test("a folder is dropped with its subfolders, from file:// and from a host, and the rest is listed", async (context) => {
  const server = await serve(join(root, "dist"), 0);
  context.after(server.close);
  // A browser lists 100 entries at a time.
  const many = Array.from({ length: 250 }, (_, index) => [`deep/er/${index}`, "main;c 1\n"]);
  const folder = writeFolder(scratch("many"), [...runs, ...many]);
  for (const url of [undefined, `${server.url}page/`]) {
    const viewer = await newViewer(context, { url });
    await viewer.dropPaths(folder);
    await viewer.shows(".facts", /Samples 257/);
    await viewer.shows(".warnings", "1× Skipped, as no recording that Flamelet reads: many/README.");
  }
});

test("a folder dropped with an archive is one side, in the command line's order", async (context) => {
  const viewer = await newViewer(context);
  await viewer.dropPaths(base, scratch("runs.zip"));
  await viewer.shows(".file-choice label", "base/");
  await submit(viewer, "compare");
  await hasSides(viewer, baseFiles, zipFiles);
  const diff = json(["diff", base, scratch("runs.zip")]);
  assert.deepEqual(
    [...diff.base.files, ...diff.new.files],
    [...baseFiles, ...zipFiles].map((name) => scratch(name)),
  );
});

test("a folder is picked alone, as a base, and with other files", async (context) => {
  const viewer = await newViewer(context);
  await viewer.choose("Choose a folder", base);
  await viewer.shows(".facts", /Samples 7/);
  await viewer.compareWith(scratch("one"));
  await hasSides(viewer, ["one"], baseFiles);

  await viewer.open(scratch("other"));
  await viewer.choose("Choose a folder as the base", base);
  await hasSides(viewer, baseFiles, ["other"]);

  await viewer.page.setInputFiles("input[type=file]", [scratch("one"), scratch("other")]);
  await viewer.choose("Add a folder", base);
  await submit(viewer, "compare");
  await hasSides(viewer, baseFiles, ["one", "other"]);
});

test("an archive and a folder are read again for a new base, for undo, and after a trap", async (context) => {
  const viewer = await newViewer(context);
  await viewer.dropPaths(scratch("runs.zip"), base, scratch("one"));
  await viewer.page.getByLabel("base/").uncheck();
  await viewer.page.getByLabel("runs.zip").check();
  await submit(viewer, "compare");
  await hasSides(viewer, zipFiles, [...baseFiles, "one"]);
  await viewer.compareWith(scratch("other"));
  await hasSides(viewer, ["other"], [...baseFiles, "one"]);
  await viewer.press("End comparison");
  await viewer.shows(".facts", /Samples 15/);
  await viewer.press("Undo");
  await hasSides(viewer, ["other"], [...baseFiles, "one"]);
  await viewer.press("Undo");
  await hasSides(viewer, zipFiles, [...baseFiles, "one"]);

  await eventually(() => assert.equal(viewer.page.workers().length, 1));
  await viewer.page.workers()[0].evaluate(() => {
    JSON.parse = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await viewer.hover(0.5, 1);
  await viewer.shows(".fault", /The last view was brought back/);
  await viewer.press("Dismiss");
  await viewer.press("Swap the sides");
  await viewer.press("End comparison");
  await viewer.shows(".facts", /Samples 7/);
});

test("a side that is part of an archive stays that part", async (context) => {
  const viewer = await newViewer(context);
  await viewer.dropPaths(scratch("one"), scratch("runs.zip"));
  await submit(viewer, "compare");
  await hasSides(viewer, ["one"], zipFiles);
  await viewer.setState({ compare: { base: { files: ["one"] }, new: { files: zipFiles.slice(1) } } });
  await hasSides(viewer, ["one"], zipFiles.slice(1));
  await viewer.compareWith(scratch("other"));
  await hasSides(viewer, ["other"], zipFiles.slice(1));
  await viewer.press("End comparison");
  await viewer.shows(".facts", /Samples 3/);
});

test("the element compares archives, and its report holds the sides and opens other archives", async (context) => {
  const viewer = await newViewer(context);
  await viewer.page.locator("flamelet-viewer").evaluate(
    (element, [zip, tar]) => {
      element.base = { name: "runs.zip", data: Uint8Array.from(zip) };
      element.src = { name: "new.tar.zst", data: new Blob([Uint8Array.from(tar)]).stream() };
    },
    [scratch("runs.zip"), zstdFixture("runs.tar.zst")].map((path) => [...readFileSync(path)]),
  );
  await hasSides(viewer, zipFiles, ["new.tar.zst/1.folded", "new.tar.zst/2.folded"]);
  await viewer.press("Share");
  const path = await viewer.download("Save the report", scratch("report.html"));
  const diff = json(["diff", path]);
  assert.deepEqual([diff.base.files.length, diff.baseTotal, diff.new.files.length], [3, 7, 2]);

  const report = await openReport(context, path);
  await report.compareWith(zstdFixture("runs.tar.zst"));
  await report.shows(".compare-bar .source", /runs.tar.zst\/1.folded, runs.tar.zst\/2.folded/);
  await report.dropPaths(scratch("runs.zip"));
  await report.shows(".facts", /Samples 7/);
});

test("perf.data in a folder comes with the way to convert it", async (context) => {
  const viewer = await newViewer(context);
  await viewer.dropPaths(writeFolder(scratch("perf"), [["perf.data", perfData]]));
  await viewer.shows(".fault", /^perf: It holds no recording.*perf\/perf.data was skipped.*perf script -i/);
  writeFileSync(scratch("perf", "run"), "main;a 1\n");
  await viewer.dropPaths(scratch("perf"));
  await viewer.shows(".warnings .first", /^perf\/perf.data was skipped.*perf script -i/);
});

test("bad archives and folders name their cause, and what was open stays open", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(scratch("one"));
  const stored = (await zipped(runs, { level: 0 })).toString("latin1");
  for (const [bytes, message] of [
    [await zipped([]), /^bad: It holds no recording/],
    [await zipped(runs, { password: "secret" }), /^bad\/README: The file is encrypted/],
    [Buffer.from(stored.slice(0, 300), "latin1"), /^bad: The archive is damaged or cut short/],
    [Buffer.from(stored.replace("a 4", "a 5"), "latin1"), /^bad\/run-10: The archive is damaged/],
    [(await tarred(runs)).subarray(0, 1540), /^bad.*: The archive is damaged or cut short/],
    [zstdFrame(["a;b 1\n"], 30), /^bad: The zstd data has a window of more than the limit of 128 MiB/],
  ]) {
    await viewer.drop("bad", bytes);
    await viewer.shows(".fault", message);
  }
  await viewer.dropPaths(writeFolder(scratch("empty"), []));
  await viewer.shows(".fault", /^empty: It holds no recording/);
  await viewer.shows(".file", "one");
});

test("a folder may have 10,000 entries, dropped or picked", async (context) => {
  const files = Array.from({ length: 10_000 }, (_, index) => [`sub/${index}`, ""]);
  const folder = writeFolder(scratch("crowded"), files);
  const viewer = await newViewer(context);
  await viewer.dropPaths(folder);
  await viewer.shows(".fault", "crowded: It has more than the limit of 10000 entries.");
  await viewer.press("Dismiss");
  await viewer.choose("Choose a folder", folder);
  await viewer.shows(".fault", "crowded: It has more than the limit of 10000 entries.");
});
