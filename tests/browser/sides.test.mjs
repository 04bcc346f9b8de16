// The two sides of a comparison stay apart, and in their order, through every way in and out of it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { flamelet, json } from "../support/command.mjs";
import { cpuProfile, nodeProfile, recording, slowerTraces, traces } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { tracesIn } from "../support/spans.mjs";
import { eventually, newViewer, openReport } from "../support/viewer.mjs";

const scratch = scratchFolder();
const stacks = {
  old: "main;work 1000\nmain;rest 1000\nmain;gone 500\n",
  new: "main;work 3000\nmain;rest 1000\n",
  third: "main;work 2000\nmain;rest 1000\n",
};
for (const [name, text] of Object.entries(stacks)) writeFileSync(scratch(name), text);

function diffReport(base = scratch("old"), other = scratch("new")) {
  assert.equal(flamelet(["report", other, "--base", base, "-o", scratch("diff.html")]).status, 0);
  return scratch("diff.html");
}

async function compared(context, base, other) {
  const viewer = await newViewer(context);
  await viewer.open(other);
  await viewer.compareWith(base);
  await viewer.shows(".scale", /^base /);
  return viewer;
}

async function unfilteredExport(viewer, format) {
  await viewer.press("Share");
  await viewer.page.getByLabel("As it is filtered").uncheck();
  return readFileSync(await viewer.download(format, scratch("export")), "utf8");
}

test("an unfiltered export keeps swapped sides swapped", async (context) => {
  const viewer = await compared(context, scratch("old"), scratch("new"));
  await viewer.press("Swap the sides");
  assert.match(await unfilteredExport(viewer, "Folded"), /^main;work 3000 1000$/m);
});

test("an unfiltered export from a diff report has both sides, and so has its speedscope file when opened", async (context) => {
  const viewer = await openReport(context, diffReport());
  assert.match(await unfilteredExport(viewer, "Folded"), /^main;work 1000 3000$/m);
  await viewer.download("speedscope", scratch("sides.json"));
  const again = await newViewer(context);
  await again.open(scratch("sides.json"));
  await again.shows(".scale", /^base 2,500.* new 4,000/);
  await again.press("End comparison");
  await again.shows(".metric", /· 4,000/);
});

test("an export that does add the sides says so", async (context) => {
  const viewer = await openReport(context, diffReport());
  await viewer.press("End comparison");
  await viewer.hasState("compare", null);
  assert.match(await unfilteredExport(viewer, "Folded"), /^main;work 4000$/m);
  await viewer.shows("flamelet-share output", /adds them together/);
});

test("the lists of traces and services say when they are of both sides, and so does their export", async (context) => {
  const viewer = await openReport(context, diffReport(traces, slowerTraces));
  await viewer.press("End comparison");
  await viewer.hasState("compare", null);
  const { selector } = await viewer.state();
  for (const view of ["traces", "services"]) {
    await viewer.setState({ view, selector: "" });
    await viewer.shows(".centre .note", /^[\d,]+ \w+, of the base and the new side together$/);
    await viewer.press("Share");
    await viewer.download("CSV", scratch("export"));
    await viewer.shows("flamelet-share output", /adds them together/);
    await viewer.page.keyboard.press("Escape");
    await viewer.setState({ selector });
    await viewer.shows(".centre .note", /^[\d, of]+ (traces|services)$/);
  }
});

test("a comparison's findings count samples as its footer does, and blame a range that leaves a side empty", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(nodeProfile);
  const side = { range: { from: 0.1, to: 0.4 } };
  await viewer.setState({ compare: { base: side, new: side } });
  await viewer.shows("flamelet-findings li", /A side has only/);
  const [, count] = (await viewer.page.innerText("dl.facts")).match(/Samples\s+base (\d+)/);
  await viewer.shows("flamelet-findings li", new RegExp(`only ${count} samples`));
  await viewer.setState({ range: { from: 1, to: 2 } });
  await viewer.shows("flamelet-findings li", /no frames to compare.*time range/);
});

test("in a diff report, Compare replaces the base", async (context) => {
  const viewer = await openReport(context, diffReport());
  await viewer.compareWith(scratch("third"));
  await viewer.shows(".scale", /^base 3,000.* new 4,000/);
  await viewer.setState({ compare: { ...(await viewer.state()).compare, scale: "none" } });
  await viewer.shows("flamelet-findings li", /^work is slower itself/);
  await viewer.press("End comparison");
  await viewer.hasState("compare", null);
  await viewer.shows(".metric", /· 4,000/);
});

test("after comparing two traces within two compared files, End comparison leaves only the new file", async (context) => {
  const viewer = await compared(context, traces, slowerTraces);
  await viewer.press("Traces");
  await viewer.page.click('[aria-rowindex="9"] .choice');
  await viewer.page.click('[aria-rowindex="2"] .choice');
  await viewer.shows(".scale", /in 1 trace, new .* in 1 trace/);
  await viewer.press("End comparison");
  await viewer.shows("[aria-label=Scope]", /All 200 traces/);
  await viewer.shows(".file", "checkout-after.otlp.json.gz");
});

test("End comparison keeps a selector that has braces", async (context) => {
  const viewer = await openReport(context, diffReport(recording("before"), cpuProfile));
  await viewer.setState({ selector: '{vehicle="car"}' });
  await viewer.press("End comparison");
  await viewer.hasState("compare", null);
  const { total } = json(["top", cpuProfile, "--where", 'vehicle="car"']);
  assert.equal(json(["top", scratch("diff.html"), "--where", (await viewer.state()).selector]).total, total);
  await viewer.hasStatus("ready");
});

test("a diff's metric picker, footer and search give each side's figures", async (context) => {
  const viewer = await compared(context, recording("before"), cpuProfile);
  await viewer.shows(".metric option:checked", /8\.3\d* s.*12\.1 s/);
  await viewer.shows(".facts", /Duration base 8\.88 s, new 15\.7 s Samples base 830, new 1,205/);
  await viewer.page.fill(".search-box input", "/mutexL.ck$/");
  await viewer.shows(".search-note", /36\.4%/);
  assert.doesNotMatch(await viewer.page.innerText(".frame"), /20\.4 s/);
  await viewer.press("Clear the search");
  await viewer.hasState("search", "");
});

test("side by side, a frame that is selected in Base shows the base's numbers", async (context) => {
  const viewer = await compared(context, scratch("old"), scratch("new"));
  await viewer.page.getByLabel("Show", { exact: true }).selectOption("side-by-side");
  viewer.canvas = viewer.page.locator('[data-pane="1"] canvas.main');
  await viewer.draws(2, [0, 0.4]);
  await viewer.click(0.9, 2);
  await viewer.shows(".inspector", /^gone .*Base.* 500 /i);
  await viewer.click(0.6, 2);
  await viewer.shows(".inspector", /^work .*Base.* 1,000 .*New.* 3,000 /i);
});

test("Compare and End comparison keep the metric, filter and search, and can be undone and redone", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  const kept = { metric: "samples", selector: 'vehicle="car"', search: "lock" };
  await viewer.setState(kept);
  await viewer.shows(".search-box output", /hit/);
  async function reaches(isComparing) {
    await viewer.page.waitForSelector(".compare-bar", { state: isComparing ? "attached" : "detached" });
    await viewer.hasStatus("ready");
    const { metric, selector, search } = await viewer.state();
    assert.deepEqual({ metric, selector, search }, kept);
    return viewer.page.innerText(".facts");
  }
  const alone = await reaches(false);
  await viewer.compareWith(recording("before"));
  const both = await reaches(true);
  assert.notEqual(both, alone);
  for (const [button, isComparing] of [
    ["End comparison", false],
    ["Undo", true],
    ["Undo", false],
    ["Redo", true],
    ["Redo", false],
  ]) {
    await viewer.press(button);
    assert.equal(await reaches(isComparing), isComparing ? both : alone, button);
  }
});

test("a value is compared with the rest even after the filter was set to it", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  await viewer.press("Labels");
  await viewer.press("car");
  await viewer.hasState("selector", 'vehicle="car"');
  await viewer.page.locator('[aria-label="vehicle"] .value').first().hover();
  await viewer.page.locator('[aria-label="vehicle"]').getByRole("button", { name: "Against the rest" }).first().click();
  await viewer.shows(".scale", /^base [1-9].* new [1-9]/);
});

test("the slowest requests are compared with the typical ones even after a range of durations was chosen", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(traces);
  await viewer.press("All 200 traces");
  await viewer.page.locator("flamelet-histogram .bar:has(i)").last().click();
  await viewer.shows("flamelet-histogram header", /Clear the range/);
  await viewer.press("Slowest against typical");
  await viewer.shows(".scale", /in 100 traces, new .* in 10 traces/);
});

test("End comparison stays on the chosen trace, unless its file is filtered out", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(traces);
  const [old, added] = [tracesIn(traces), tracesIn(slowerTraces)];
  await viewer.setState({ trace: old[9].id, service: "cart", view: "flame" });
  await viewer.press("Slowest against typical");
  await viewer.press("End comparison");
  await viewer.press("This trace");
  await viewer.shows(".trace-bar", new RegExp(`${old[9].id}.*service: cart`));

  const report = await openReport(context, diffReport(traces, slowerTraces));
  await report.setState({ trace: added[9].id, service: "cart" });
  await report.press("Swap the sides");
  await report.press("End comparison");
  await report.hasState("trace", old[0].id);
  await report.hasState("service", null);
});

const compareWithOld = (viewer) => viewer.compareWith(recording("before"));
const endComparison = (viewer) => viewer.press("End comparison");
const againstTheRest = (viewer) => viewer.press("Against the rest");
const ofCars = { base: { selector: 'vehicle="bike"' }, new: { selector: 'vehicle="car"' } };
for (const [name, start, act, question, isComparing] of [
  ["Compare", {}, compareWithOld, "newSide", true],
  ["End comparison", { compare: ofCars }, endComparison, "newSide", false],
  ["Against the rest", { view: "labels" }, againstTheRest, "divide", true],
]) {
  test(`${name} keeps the changes that were made just before and just after it`, async (context) => {
    const viewer = await newViewer(context);
    await viewer.open(cpuProfile);
    await viewer.setState(start);
    await viewer.page.waitForSelector(start.view ? "flamelet-labels .value" : ".crumbs");
    const hasActed = () => eventually(async () => assert.equal((await viewer.state()).compare !== null, isComparing));

    await viewer.whileBusyWith("checkState", async () => {
      await viewer.setState({ selector: 'region="eu-north"', search: "order" });
      await act(viewer);
    });
    await hasActed();
    await viewer.hasStatus("ready");
    assert.equal((await viewer.state()).search, "order");
    assert.match(JSON.stringify(await viewer.state()), /eu-north/);

    await viewer.page.locator(".frame").press("Control+z");
    await viewer.hasState("view", start.view ?? "flame");
    await eventually(async () => assert.equal((await viewer.state()).compare === null, isComparing));
    await viewer.hasStatus("ready");
    await viewer.whileBusyWith(question, async () => {
      await act(viewer);
      await viewer.press("Tree");
    });
    await hasActed();
    await viewer.hasState("view", "tree");
  });
}

test("keys that are pressed while undo is reading files take effect after it", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  await viewer.press("Invert");
  await viewer.compareWith(recording("before"));
  await viewer.shows(".scale", /^base /);
  await viewer.hasStatus("ready");
  await viewer.page.evaluate(() => {
    const element = document.querySelector("flamelet-viewer");
    element.addEventListener("statechange", ({ detail }) => Object.assign(window, { last: detail }));
    for (const keys of [{ key: "z", ctrlKey: true }, { key: "z", ctrlKey: true }, { key: "4" }])
      element.dispatchEvent(new KeyboardEvent("keydown", keys));
  });
  await viewer.hasState("view", "table");
  const { compare, inverted } = await viewer.state();
  assert.deepEqual([compare, inverted], [null, false]);
  await eventually(async () => assert.deepEqual(await viewer.page.evaluate(() => window.last), await viewer.state()));
});

test("a report that is made after End comparison stays ended, and still knows its sides", async (context) => {
  const viewer = await openReport(context, diffReport());
  await viewer.press("End comparison");
  await viewer.hasState("compare", null);
  await viewer.press("Share");
  const ended = await viewer.download("Save a snapshot", scratch("ended.flamelet"));
  assert.match(flamelet(["top", ended]).stderr, /holds two sides/);
  assert.equal(json(["diff", ended]).baseTotal, 2500);
  flamelet(["report", ended, "-o", scratch("ended.html")]);
  const again = await openReport(context, scratch("ended.html"));
  await again.shows(".metric", /· 4,000/);
  await again.hasState("compare", null);
});

test("ending a swapped pprof -diff_base comparison shows the base as it was recorded", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(recording("diffbase"));
  await viewer.press("Swap the sides");
  await viewer.shows(".scale", /^base 12.1 s, new 8.3 s/);
  await viewer.press("End comparison");
  await viewer.hasState("compare", null);
  await viewer.shows(".metric", /cpu · 8.3 s/);
  await viewer.shows(".facts", /Duration 24.6 s \(base and new together\) Samples 830/);
});
