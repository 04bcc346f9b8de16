// Deep stacks and busy timelines: what matters must be on the first screen, or one key away.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cpuProfile, perfScript } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { eventually, newViewer, openReport } from "../support/viewer.mjs";

const scratch = scratchFolder();
const trunk = Array.from({ length: 60 }, (_, depth) => `layer${depth}`);
const DEEP = `${trunk.join(";")};serve;parse 6\n${trunk.join(";")};serve;render 3\nidle 1\n`;
const chains = (viewer) => viewer.page.getByRole("switch", { name: "Collapse chains" });

async function hasBoxAt(viewer, share, row, title) {
  await eventually(async () => {
    await viewer.hover(share + Math.random() / 100, row);
    assert.deepEqual(await viewer.page.locator(".tooltip .title").allInnerTexts(), [title]);
  });
}

test("a deep profile opens with its trunk as one box, which a click expands and its triangle collapses", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("deep", DEEP);
  assert.ok(await chains(viewer).isChecked());
  await hasBoxAt(viewer, 0.3, 1, "A chain of 60 frames");
  await hasBoxAt(viewer, 0.3, 3, "parse");
  await viewer.draws(3, [0, 0.6], [0.6, 0.9]);
  await viewer.click(0.3, 1);
  await hasBoxAt(viewer, 0.3, 3, "layer2");
  await viewer.click(0.01, 1);
  await hasBoxAt(viewer, 0.3, 3, "parse");

  await chains(viewer).click();
  await hasBoxAt(viewer, 0.3, 3, "layer2");
  await viewer.open("shallow", "a;b;c;d;e 1\n");
  assert.ok(!(await chains(viewer).isChecked()));
  await hasBoxAt(viewer, 0.3, 2, "b");
});

test("a hit or a selection within a chain lights its box, and the keys walk over it or expand it", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("deep", DEEP);
  const lit = async (row) => (await viewer.boxesOn(row)).map(({ isColorful }) => isColorful);
  await viewer.page.getByLabel("Search", { exact: true }).fill("layer42");
  await viewer.shows(".search-box output", "1 hit, 90.0%");
  await eventually(async () => assert.deepEqual([await lit(1), await lit(2)], [[true, false], [false]]));
  await viewer.page.keyboard.press("Enter");
  await viewer.shows(".inspector .title", "layer42");
  await viewer.canvas.press("ArrowDown");
  await viewer.shows(".inspector .title", "serve");
  for (const key of ["ArrowUp", "e", "ArrowDown"]) await viewer.canvas.press(key);
  await viewer.shows(".inspector .title", "layer1");
});

test("H goes to the hottest leaf, however far below", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("deep", DEEP);
  await chains(viewer).click();
  await viewer.canvas.press("h");
  await viewer.shows(".inspector .title", "parse");
  const { x, y, height } = await viewer.canvas.boundingBox();
  await viewer.page.mouse.move(x + 100, y + height - 10);
  await viewer.shows(".tooltip .title", "parse");
});

test("a report keeps the expanded chains, and a picture has every frame", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("deep", DEEP);
  await viewer.press("Share");
  assert.match(readFileSync(await viewer.download("SVG", scratch("deep.svg")), "utf8"), /layer30/);
  await viewer.page.keyboard.press("Escape");
  await viewer.click(0.3, 1);
  await viewer.hasState("expandedChains", [["layer0"]]);
  await viewer.press("Share");
  const report = await openReport(context, await viewer.download("Save the report", scratch("deep.html")));
  await hasBoxAt(report, 0.3, 3, "layer2");
});

function evenlySampled(nodes, samples, periodUs) {
  const timeDeltas = samples.map((_, index) => (index ? periodUs : 0));
  return JSON.stringify({ nodes, samples, timeDeltas, startTime: 0, endTime: samples.length * periodUs });
}

test("a .cpuprofile's timeline is stacked, so that its phases, GC and idleness show and can be brushed", async (context) => {
  const viewer = await newViewer(context);
  const frames = [
    ["(root)", ""],
    ["load", "file:///app/load.js"],
    ["(garbage collector)", ""],
    ["(idle)", ""],
    ["render", "file:///app/node_modules/view/index.js"],
  ];
  const nodes = frames.map(([functionName, url], index) => ({
    id: index + 1,
    callFrame: { functionName, url, lineNumber: 1 },
    children: index === 0 ? [2, 3, 4, 5] : [],
  }));
  const samples = [2, 3, 4, 5].flatMap((id) => Array(100).fill(id));
  await viewer.open("phases.cpuprofile", evenlySampled(nodes, samples, 10_000));
  await viewer.setOption("Colour by", "origin");
  await viewer.shows("flamelet-timeline ul", /^(own dependency|dependency own) GC idle$/);
  const layers = await viewer.page.locator("flamelet-timeline").evaluate(({ shadowRoot }) => {
    const { x, y, width, height } = shadowRoot.querySelector("svg").getBoundingClientRect();
    const keyOf = (fill) =>
      [...shadowRoot.querySelectorAll("li")].find(
        (key) => getComputedStyle(key.firstElementChild).backgroundColor === fill,
      );
    return [0.1, 0.35, 0.6, 0.85].map(
      (share) => keyOf(getComputedStyle(shadowRoot.elementFromPoint(x + share * width, y + height / 2)).fill).title,
    );
  });
  assert.deepEqual(layers, ["own", "GC", "idle", "dependency"]);
  await viewer.brush(0.27, 0.48);
  await viewer.shows('flamelet-table [aria-rowindex="2"] .label', "(garbage collector)");
});

test("threads that take turns on a processor have calls wide enough for names, and lanes that show their pauses", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(perfScript);
  await viewer.press("Time");
  await eventually(async () => {
    const [pieces, calls] = [await viewer.boxesOn(0, 17), await viewer.boxesOn(1)];
    assert.ok(pieces.length > 10, `the lane has ${pieces.length} pieces`);
    assert.ok(calls.some(({ from, to }) => to - from > 0.3));
  });
});

test("V8's garbage collector does not cut the calls that it interrupts", async (context) => {
  const viewer = await newViewer(context);
  const nodes = ["(root)", "work", "(garbage collector)"].map((functionName, index) => ({
    id: index + 1,
    callFrame: { functionName },
    children: index === 0 ? [2, 3] : [],
  }));
  const samples = Array.from({ length: 201 }, (_, index) => (index % 4 === 1 ? 3 : 2));
  await viewer.open("gc.cpuprofile", evenlySampled(nodes, samples, 1000));
  await viewer.press("Time");
  await viewer.draws(3, [0, 1]);
  await viewer.click(0.5, 3);
  await viewer.shows(".inspector .card", /^work Total 151 ms .* Lasts 201 ms/);
  assert.equal((await viewer.boxesOn(1)).length, 50);
});

test("a pointer on a graph that has no size yet is no error", async (context) => {
  const viewer = await newViewer(context);
  await viewer.page.addStyleTag({ content: "flamelet-viewer { width: 0 }" });
  await viewer.page.setInputFiles("input[type=file]", cpuProfile);
  await viewer.canvas.dispatchEvent("pointermove", { clientX: 50, clientY: 5000 });
  await viewer.page.addStyleTag({ content: "flamelet-viewer { width: auto }" });
  await viewer.draws(0, [0, 1]);
  await viewer.hasStatus("ready");
});

test("a stray space does not spoil a search, and one whose hits are filtered away says so", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  for (const text of ["mutexLock ", " /mutexL.ck$/ "]) {
    await viewer.page.getByLabel("Search", { exact: true }).fill(text);
    await viewer.shows(".search-box output", /hits?, 36\.4%$/);
  }
  await viewer.setState({ transforms: [{ kind: "drop", function: "main.mutexLock" }] });
  await viewer.shows(".search-note", "Search: some outside this view");
});
