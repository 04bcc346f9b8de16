// Undo, Back, and controls that must act on what they show.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { cpuProfile, nodeProfile, recording } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

const scratch = scratchFolder();
const SMALL = "main;parse;read 5\nmain;render 3\n";
const key = (viewer, name) => viewer.page.locator(".frame").press(name);

test("a paste or a drop is one step: a click or undo brings the last file back, with its history", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  await viewer.press("Table");
  await viewer.page.waitForSelector("#recent .name", { state: "attached" });
  await viewer.page.locator(".frame").evaluate((frame) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "ticket 4821");
    frame.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, composed: true }));
  });
  await viewer.shows(".toast p", "Replaced rideshare-cpu.pb.gz.");
  await viewer.press("Bring it back");
  await viewer.shows(".file", "rideshare-cpu.pb.gz");
  await viewer.hasState("view", "table");
  assert.equal(await viewer.page.title(), "rideshare-cpu.pb.gz · Flamelet");
  assert.deepEqual(await viewer.page.locator("#recent .name").allTextContents(), ["rideshare-cpu.pb.gz"]);
  await viewer.open("small.folded", SMALL);
  for (const _ of [1, 2]) await key(viewer, "Control+z");
  await viewer.shows(".file", "rideshare-cpu.pb.gz");
  await viewer.hasState("view", "flame");
  await viewer.press("Close this file");
  await viewer.hasStatus("empty");
  await key(viewer, "Control+z");
  await viewer.shows(".file", "rideshare-cpu.pb.gz");
});

test("undo brings back a recording that the next one has overwritten on the disk", async (context) => {
  const viewer = await newViewer(context);
  writeFileSync(scratch("cpu.folded"), SMALL);
  await viewer.dropPaths(scratch("cpu.folded"));
  await viewer.shows(".facts", /Samples 8$/);
  await viewer.page.waitForSelector("#recent .name", { state: "attached" });
  writeFileSync(scratch("cpu.folded"), "main;other 100\n");
  await viewer.dropPaths(scratch("cpu.folded"));
  await viewer.shows(".facts", /Samples 100$/);
  await viewer.press("Undo");
  await viewer.shows(".facts", /Samples 8$/);
});

test("Back and undo walk the same steps, however quickly they were made, and across files", async (context) => {
  const viewer = await newViewer(context);
  const isAt = (...expected) =>
    eventually(async () => {
      const { view } = await viewer.state();
      assert.deepEqual([await viewer.page.innerText(".file"), view], expected);
      assert.equal(
        JSON.parse(new URLSearchParams(new URL(viewer.page.url()).hash.slice(1)).get("view")).view ?? "flame",
        view,
      );
    });
  await viewer.open("one", SMALL);
  for (const name of ["4", "4", "3"]) await viewer.page.keyboard.press(name);
  await isAt("one", "sandwich");
  await viewer.page.goBack();
  await isAt("one", "tree");
  await viewer.press("Undo");
  await isAt("one", "table");
  await viewer.page.goForward();
  await isAt("one", "tree");
  await viewer.open("two", SMALL);
  await viewer.page.goBack();
  await isAt("one", "tree");
  await viewer.page.goBack();
  await isAt("one", "table");
  for (const _ of [1, 2]) await key(viewer, "Control+Shift+z");
  await isAt("two", "flame");
  await viewer.page.evaluate(() => history.go(-3));
  await isAt("one", "flame");
});

test("they still do once the browser has started to drop its oldest entries", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("small", SMALL);
  await viewer.press("Table");
  for (let step = 1; step <= 55; step++) {
    await viewer.setState({ search: `s${step}` });
    await viewer.page.waitForURL(new RegExp(`s${step}%22`));
  }
  assert.equal(await viewer.page.evaluate(() => history.length), 50);
  await viewer.press("Undo");
  await eventually(() => assert.match(viewer.page.url(), /s54/));
  await viewer.page.goBack();
  await viewer.hasState("search", "s53");
});

test("clicks on two boxes are two steps, and typing a search is one", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("small", SMALL);
  await viewer.click(0.2, 2);
  await viewer.click(0.9, 2);
  await viewer.hasState("selection", { frame: ["main", "render"] });
  await viewer.page.getByLabel("Search", { exact: true }).pressSequentially("read");
  await viewer.page.goBack();
  await viewer.hasState("search", "");
  await viewer.page.goBack();
  await viewer.hasState("selection", { frame: ["main", "parse"] });
});

test("the table, the tree and the labels have undo, and an inverted tree says so", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  for (const view of ["Table", "Tree", "Labels"]) {
    await viewer.press(view);
    await viewer.press("Undo");
    await viewer.hasState("view", "flame");
  }
  await viewer.press("Table");
  await viewer.press("Invert");
  await viewer.shows(".crumbs", /^Inverted/);
  await viewer.shows(".centre .head .name", "Function, then its callers");
  await viewer.shows('.centre [aria-rowindex="3"] .label', "main.mutexLock");
  await viewer.press("Invert");
  await viewer.shows(".centre .head .name", "Function");
});

test("a range is typed bound by bound, past the old one, and its error goes when it is mended", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(nodeProfile);
  await viewer.setState({ range: { from: 0.1, to: 0.2 } });
  await viewer.page.getByLabel("Range from").fill("0.3");
  await viewer.page.keyboard.press("Tab");
  await viewer.page.keyboard.type("0.4\n");
  await viewer.hasState("range", { from: 0.3, to: 0.4 });
  assert.equal(await viewer.page.getByRole("alert").count(), 0);

  await viewer.page.getByLabel("Range to").fill("0.2");
  await viewer.page.keyboard.press("Enter");
  await viewer.shows("flamelet-range [role=alert]", "The start must be before the end.");
  await viewer.page.getByLabel("Range from").fill("0.05");
  await viewer.page.keyboard.press("Enter");
  await viewer.hasState("range", { from: 0.05, to: 0.2 });
  assert.equal(await viewer.page.getByRole("alert").count(), 0);
  await viewer.press("Undo");
  await viewer.hasState("range", { from: 0.3, to: 0.4 });
});

test("Copy and Focus act on the function that the sandwich shows, and not on a hidden selection", async (context) => {
  const viewer = await newViewer(context, { permissions: ["clipboard-read", "clipboard-write"] });
  await viewer.open("small", SMALL);
  const transforms = [{ kind: "drop", function: "render" }];
  await viewer.setState({ view: "sandwich", selection: { function: "render" }, transforms });
  await viewer.shows(".inspector .title", "read");
  await key(viewer, "c");
  await eventually(async () => assert.equal(await viewer.page.evaluate(() => navigator.clipboard.readText()), "read"));
  await key(viewer, "f");
  await viewer.hasState("transforms", [...transforms, { kind: "focus", function: "read" }]);

  await viewer.setState({ view: "flame", selection: { function: "render" }, transforms });
  await viewer.press("Transform…");
  await eventually(async () =>
    assert.ok(await viewer.page.getByRole("menuitem", { name: "Focus on this function" }).isDisabled()),
  );
});

async function sidesChosen(viewer) {
  await viewer.page.click(".file-choice [value=compare]");
  await viewer.page.waitForSelector(".compare-bar");
  const { base, new: next } = (await viewer.state()).compare;
  return [base.files, next.files];
}

test("the base is what was recorded first, or else what its name says, and the dialog tells which", async (context) => {
  const viewer = await newViewer(context);
  copyFileSync(cpuProfile, scratch("a.pb.gz"));
  copyFileSync(recording("before"), scratch("b.pb.gz"));
  await viewer.dropPaths(scratch("a.pb.gz"), scratch("b.pb.gz"));
  await viewer.shows(".file-choice", /The base is the earliest recording\. .* b\.pb\.gz \d{4}-.* UTC a\.pb\.gz \d{4}-/);
  assert.deepEqual(await sidesChosen(viewer), [["b.pb.gz"], ["a.pb.gz"]]);
  await viewer.press("Share");
  const download = viewer.page.waitForEvent("download");
  await viewer.press("Save the report");
  assert.equal((await download).suggestedFilename(), "b vs a.html");

  const other = await newViewer(context);
  for (const name of ["after", "before"]) writeFileSync(scratch(name), SMALL);
  await other.dropPaths(scratch("after"), scratch("before"));
  await other.shows(".file-choice", /The base was chosen by the names/);
  assert.deepEqual(await sidesChosen(other), [["before"], ["after"]]);
});

test("of twenty files, a range is ticked with two clicks", async (context) => {
  const viewer = await newViewer(context);
  const names = Array.from({ length: 20 }, (_, index) => `run-${index + 1}`);
  for (const name of names) writeFileSync(scratch(name), SMALL);
  await viewer.dropPaths(...names.toSorted().map((name) => scratch(name)));
  const label = (name) => viewer.page.locator(".file-choice").getByText(name, { exact: true });
  await label("run-2").click();
  await label("run-12").click({ modifiers: ["Shift"] });
  const [base, next] = await sidesChosen(viewer);
  assert.deepEqual([base, next], [names.slice(0, 12), names.slice(12).toSorted()]);
});
