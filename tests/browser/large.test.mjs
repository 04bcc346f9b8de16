// Files that are large, or extreme in one way.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { cpuProfile } from "../support/files.mjs";
import { largeFolded, scratchFolder } from "../support/scratch.mjs";
import { assertNear, eventually, newViewer } from "../support/viewer.mjs";

const scratch = scratchFolder();
const large = scratch("large.folded");
writeFileSync(large, largeFolded(160));

/** Runs in the page. Holds back the large file's first view, as if it took long to read, until `release()`. */
function holdWholeFiles() {
  const { postMessage } = Worker.prototype;
  const held = [];
  Worker.prototype.postMessage = function (request, transfer) {
    if (request.method === "open") this.isHeld = request.args[0][0].size > 100e6;
    if (request.method === "open") window.lastOpened = this;
    if (request.method === "picture" && this.drawsNoMore) return;
    if (request.method === "apply" && this.isHeld) held.push(() => postMessage.call(this, request));
    else postMessage.call(this, request, transfer);
  };
  window.release = () => {
    Worker.prototype.postMessage = postMessage;
    for (const send of held) send();
  };
}

async function previewing(context, before) {
  const viewer = await newViewer(context, { reducedMotion: "reduce" });
  await viewer.page.evaluate(() => localStorage.setItem("flamelet-keeps-nothing", "true"));
  await before?.(viewer);
  await viewer.page.evaluate(holdWholeFiles);
  await viewer.dropPaths(large);
  await viewer.page.waitForSelector("flamelet-viewer[preview][status=loading]");
  return viewer;
}

const workersEnd = (page, count) => eventually(() => assert.equal(page.workers().length, count));

test("a large file is previewed from all through it, and the whole replaces that at the same zoom", async (context) => {
  const viewer = await previewing(context);
  const { page } = viewer;
  await page.evaluate(() => {
    window.events = [];
    for (const name of ["load", "statechange", "select"])
      document.querySelector("flamelet-viewer").addEventListener(name, () => window.events.push(name));
  });
  await viewer.shows(".preview-bar", /^Preview\. .*large\.folded/);
  const [first, second] = await viewer.boxesOn(2);
  assertNear(first.to, 0.5, 0.03);
  assertNear(second.to, 1, 0.01);
  await page.evaluate(axe.source);
  assert.deepEqual(
    (await page.evaluate(() => window.axe.run())).violations.map(({ id }) => id),
    [],
  );

  await viewer.hover(0.75, 2);
  const name = await page.locator(".tooltip .title").innerText();
  await viewer.click(0.75, 2, 2);
  await viewer.hasState("zoom", { frame: ["main", name] });
  await page.keyboard.press("Control+s");
  assert.equal(await page.locator("flamelet-findings, flamelet-share, dialog[open]").count(), 0);
  assert.deepEqual(await page.evaluate(() => window.events), []);

  await page.evaluate(() => window.release());
  await page.waitForSelector("flamelet-viewer:not([preview])[status=ready]");
  await viewer.hasState("zoom", { frame: ["main", name] });
  await viewer.draws(2, [0, 1]);
  await viewer.shows(".inspector .value", "80,000");
  assert.deepEqual(await page.evaluate(() => window.events), ["load"]);
  await workersEnd(page, 1);
});

test("cancelling a preview brings back the file that was open, as it was", async (context) => {
  const viewer = await previewing(context, (viewer) => viewer.open(cpuProfile));
  // Cancel then comes between the answer to a new state and its boxes.
  await viewer.page.evaluate(() => {
    window.lastOpened.drawsNoMore = true;
    window.lastOpened.addEventListener("message", ({ data }) => {
      window.hasApplied ||= data.value?.panes !== undefined;
    });
  });
  await viewer.click(0.75, 2);
  await viewer.page.waitForFunction(() => window.hasApplied);
  await viewer.click(0.75, 2, 2);
  await eventually(async () => assert.ok((await viewer.state()).zoom));
  await viewer.page.keyboard.press("Escape");
  await viewer.page.waitForSelector("flamelet-viewer:not([preview])[status=ready]");
  await viewer.shows(".file", /rideshare/);
  await viewer.hasState("zoom", null);
  await workersEnd(viewer.page, 1);
});

/** Runs in the page. The workers' scripts see this many cores, and `jobs` gets what helpers are asked to do. */
function withCores(cores) {
  localStorage.setItem("flamelet-keeps-nothing", "true");
  const saying = `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} });`;
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [saying, ...parts] : parts, options);
    }
  };
  window.jobs = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (request, transfer) {
    window.jobs = window.jobs.concat(request.jobs ?? []);
    postMessage.call(this, request, transfer);
  };
}

test("with a core to spare, helpers read parts of a large file in the page, and end with the reading", async (context) => {
  const larger = scratch("larger.folded");
  writeFileSync(larger, largeFolded(220));
  for (const cores of [2, 4]) {
    const viewer = await newViewer(context);
    await viewer.page.addInitScript(withCores, cores);
    await viewer.page.reload();
    await viewer.dropPaths(larger);
    await viewer.hasStatus("ready");
    assert.equal(await viewer.page.evaluate(() => window.jobs.length > 0), cores > 2);
    await viewer.click(0.5, 0);
    await viewer.shows(".inspector .value", "220,000");
    await workersEnd(viewer.page, 1);
  }
});

test("a helper inflates a large gzip, with the result and the error of one worker", async (context) => {
  const text = largeFolded(12);
  const packed = Buffer.concat([gzipSync(text, { level: 0 }), gzipSync(text)]);
  writeFileSync(scratch("whole.gz"), packed);
  writeFileSync(scratch("cut.gz"), packed.subarray(0, 11e6));
  const faults = [];
  for (const cores of [1, 2]) {
    const viewer = await newViewer(context);
    await viewer.page.addInitScript(withCores, cores);
    await viewer.page.reload();
    await viewer.dropPaths(scratch("whole.gz"));
    await viewer.hasStatus("ready");
    assert.equal(await viewer.page.evaluate(() => window.jobs.includes("inflate")), cores > 1);
    await viewer.click(0.5, 0);
    await viewer.shows(".inspector .value", "24,000");
    await workersEnd(viewer.page, 1);
    await viewer.dropPaths(scratch("cut.gz"));
    await viewer.shows(".fault", /gzip data is damaged or cut short, at offset 10,?9/);
    faults.push(await viewer.page.locator(".fault").innerText());
    await workersEnd(viewer.page, 1);
  }
  assert.equal(faults[1], faults[0]);
});

const zipkinSpan = (id, tags) => ({ traceId: "a", id: String(id), name: "x", timestamp: 10 * id, duration: 9, tags });

test("a huge attribute is shown cut, and is saved whole", async (context) => {
  const viewer = await newViewer(context);
  const prompt = `é${"lorem ipsum ".repeat(50_000)}end`;
  await viewer.open("long.json", JSON.stringify([zipkinSpan(1, { prompt })]));
  await viewer.click(0.5, 0);
  await viewer.shows(".inspector dd.block", /^élorem .{400,500}…$/);
  assert.equal(readFileSync(await viewer.download("Save all 586 KiB", scratch("prompt.txt")), "utf8"), prompt);
});

test("Labels shows its keys a page at a time, and finds any of them", async (context) => {
  const viewer = await newViewer(context);
  const spans = Array.from({ length: 300 }, (_, index) => zipkinSpan(index + 1, { [`item.${index}`]: "x" }));
  await viewer.open("keys.json", JSON.stringify(spans));
  await viewer.setState({ view: "labels" });
  await viewer.shows("flamelet-labels nav span", /^Keys 1 to 50 of 30\d/);
  assert.equal(await viewer.page.locator("flamelet-labels section").count(), 50);
  await viewer.page.locator("flamelet-labels").getByRole("button", { name: "Next" }).click();
  await viewer.shows("flamelet-labels nav span", /^Keys 51 to 100/);
  await viewer.page.getByLabel("Find a value").fill("item.299");
  await viewer.shows("flamelet-labels h2", "item.299");
  assert.equal(await viewer.page.locator("flamelet-labels nav").count(), 0);
});
