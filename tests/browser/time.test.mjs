import assert from "node:assert/strict";
import { test } from "node:test";
import { perfScript, pySpyThreads } from "../support/files.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

// Ten seconds of five functions in turn; from the sixth second on, a lock takes half of the time.
const twoPeriods = Array.from({ length: 1000 }, (_, tick) => {
  const leaf = tick >= 500 && tick % 50 < 25 ? "lock" : `work${tick % 5}`;
  return `app 1 ${(tick / 100).toFixed(6)}: 10000000 cpu-clock:\n\t1 ${leaf} (/app)\n\t2 main (/app)\n`;
}).join("\n");

test("a brushed range is what every view is of, and undo takes it back", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("periods.txt", twoPeriods);
  await viewer.draws(2, [0, 0.25]);
  await viewer.brush(0.5, 1);
  await viewer.hasState("range", { from: 5, to: 10 });
  await viewer.draws(2, [0, 0.5]);
  await viewer.shows("flamelet-findings li", /lock/);
  await viewer.press("Table");
  await viewer.shows('.centre [aria-rowindex="2"]', /2\.5 s.*lock/);
  await viewer.press("Labels");
  await viewer.shows('flamelet-labels [aria-label="thread"]', /app 1 .*5 s/);
  await viewer.page.getByLabel("Range to").fill("5.5");
  await viewer.page.keyboard.press("Enter");
  await viewer.shows('flamelet-labels [aria-label="thread"]', /app 1 .*500 ms/);
  await viewer.press("Clear the range");
  await viewer.shows('flamelet-labels [aria-label="thread"]', /app 1 .*10 s/);
  await viewer.page.keyboard.press("Control+z");
  await viewer.hasState("range", { from: 5, to: 5.5 });
});

test("two periods are compared, and each can be brushed anew", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("periods.txt", twoPeriods);
  await viewer.brush(0.5, 1);
  await viewer.press("Compare ranges");
  await viewer.shows("flamelet-findings li", /^lock runs only on the new side/);
  await viewer.brush(0.5, 0.75, 0);
  await viewer.hasState("compare", { base: { range: { from: 5, to: 7.5 } }, new: { range: { from: 5, to: 10 } } });
  await viewer.shows("flamelet-findings li", /No regression/);
});

test("the flame chart has calls where they ran, and a zoom can become the range", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("periods.txt", twoPeriods);
  await viewer.page.keyboard.press("2");
  await viewer.hasState("view", "time");
  await eventually(async () => {
    await viewer.hover(0.561, 2);
    await viewer.hover(0.56, 2);
    assert.match(await viewer.page.locator(".tooltip").innerText({ timeout: 500 }), /lock.*250 ms.*app 1.*5\.5 s/s);
  });
  await viewer.click(0.56, 2, 2);
  await viewer.draws(2, [0, 1]);
  await viewer.press("Keep only the zoom");
  await viewer.hasState("range", { from: 5.5, to: 5.75 });
  await viewer.press("Flame");
  await viewer.hasState("selection", { function: "lock" });
});

test("each thread of a real recording has a lane, the busiest first", async (context) => {
  const viewer = await newViewer(context);
  for (const [path, lane] of [
    [perfScript, /rideshare 18915/],
    [pySpyThreads, /MainThread/],
  ]) {
    await viewer.open(path);
    await viewer.press("Time");
    await viewer.page.waitForSelector('canvas[aria-label="Calls on a time axis"]');
    await viewer.click(0.5, 0);
    await viewer.shows(".inspector h2", lane);
  }
});
