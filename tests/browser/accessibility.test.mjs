import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { flamelet } from "../support/command.mjs";
import {
  cpuProfile,
  perfScript,
  recording,
  seriesWithSource,
  spansWithProfile,
  timedOutTrace,
  traces,
} from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

async function audited(context, options) {
  const viewer = await newViewer(context, { reducedMotion: "reduce", ...options });
  const { page } = viewer;
  await page.evaluate(axe.source);
  const found = new Map();
  context.after(() => assert.deepEqual([...found.values()], []));

  /** Checks the screen once `part` is on it. */
  async function audit(part) {
    await page.waitForSelector(part);
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
    for (const { id, nodes } of violations)
      for (const { html, failureSummary } of nodes)
        found.set(id + failureSummary, `${part}: ${id}: ${html} ${failureSummary}`);
  }
  async function show(state, part) {
    await page.locator("flamelet-viewer").evaluate((element, state) => Object.assign(element, { state }), state);
    await audit(part);
  }
  return { viewer, page, audit, show };
}

const scratch = scratchFolder();
const row = '[aria-rowindex="2"]';

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in source, a series and a span's samples, ${colorScheme}`, async (context) => {
    const { viewer, audit, show } = await audited(context, { colorScheme });
    await viewer.open(seriesWithSource);
    await audit("flamelet-source .call");
    const compare = { base: { files: ["cpu-01.pb.gz"] }, new: { files: ["cpu-20.pb.gz"] } };
    await show({ compare, selection: { function: "main.sign" } }, "flamelet-series .new");
    await viewer.open(spansWithProfile);
    await audit("flamelet-findings .place");
    await show({ view: "waterfall" }, ".samples-mark");
  });

  test(`axe finds nothing in any view of a profile, ${colorScheme}`, async (context) => {
    const { viewer, page, audit, show } = await audited(context, { colorScheme });
    await audit(".welcome");
    await viewer.drop("page.html", "<html>Not found</html>");
    await audit(".fault");
    await viewer.open("cut.folded", "a;b 1\na;c 2\nno weight\nd 1\n");
    await audit(".warnings");
    await viewer.open(cpuProfile);
    await audit("flamelet-findings li");
    const selection = { function: "main.mutexLock" };
    await show({ selection, search: "main", transforms: [{ kind: "collapse-recursion" }] }, ".inspector .card");
    await show({ view: "sandwich", selection }, ".sandwich");
    await show({ view: "table", selection }, `.centre .functions ${row}`);
    await show({ view: "tree" }, `.centre .tree ${row}`);
    await show({ view: "labels", selection }, 'flamelet-labels [aria-label="region"]');
    const compare = { base: { selector: 'region="us-east"' }, new: { selector: 'region="eu-north"' } };
    await show({ compare }, ".compare-bar .key");
    await show({ compare: { ...compare, display: "side-by-side" } }, '[data-pane="1"]');
    for (const button of ["Help", "Share", "Transform…", "Options…"]) {
      await viewer.press(button);
      await audit("dialog[open]");
      await page.keyboard.press("Escape");
    }
    await page.setInputFiles("input[type=file]", [recording("before"), cpuProfile]);
    await audit("dialog[open]");
    await page.keyboard.press("Escape");
    await viewer.open(perfScript);
    await audit(".toast");
    await show({ view: "time" }, "flamelet-timeline .bars");
    await page.setViewportSize({ width: 480, height: 640 });
    await audit(".narrow");
    await viewer.press("Close this file");
    await audit("#recent .name");
  });

  test(`axe finds nothing in any view of spans, ${colorScheme}`, async (context) => {
    const { viewer, page, audit, show } = await audited(context, { colorScheme });
    await viewer.open(timedOutTrace);
    await audit("flamelet-findings li");
    await page.click("flamelet-findings li button");
    await audit(".inspector .card");
    await show({ view: "waterfall", search: "redis" }, `flamelet-waterfall ${row}`);
    await viewer.press("Collapse all");
    await audit('flamelet-waterfall [aria-expanded="false"]');
    await show({ view: "spans" }, `flamelet-span-list ${row}`);
    await show({ view: "map", search: "redis" }, "flamelet-service-map .service");
    await viewer.open(traces);
    await show({ view: "traces" }, `flamelet-trace-list ${row}`);
    await show({ view: "services" }, `flamelet-service-table ${row}`);
    await show({ view: "flame", selection: { function: "cart: GetCart" } }, "flamelet-examples button");
  });
}

test("axe finds nothing in a table whose rows are still on their way", async (context) => {
  const { viewer, show } = await audited(context);
  await viewer.open(cpuProfile);
  await viewer.whileBusyWith("table", () => show({ view: "table" }, ".centre .functions"));
});

test("axe finds nothing in a report", async (context) => {
  flamelet(["report", cpuProfile, "--title", "Slow cars", "--note", "See the lock.", "-o", scratch("cpu.html")]);
  const { audit } = await audited(context, { url: pathToFileURL(scratch("cpu.html")).href, status: "ready" });
  await audit("flamelet-findings li");
});

const focused = (page) =>
  page.evaluate(() => {
    let element = document.activeElement;
    while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    const ringed = element.closest(".search-box, .selector") ?? element;
    return {
      name: element.getAttribute("aria-label") ?? element.textContent.trim(),
      hasRing: getComputedStyle(ringed).outlineStyle !== "none",
    };
  });

async function tabTo(page, wanted) {
  const passed = [];
  while (passed.length < 60) {
    await page.keyboard.press("Tab");
    const { name, hasRing } = await focused(page);
    assert.ok(hasRing, `${name} has the focus and does not show it`);
    if (wanted.test(name)) return;
    passed.push(name);
  }
  assert.fail(`Tab does not reach ${wanted}, only ${passed.join(", ")}`);
}

const hasFocus = (page, name) => eventually(async () => assert.match((await focused(page)).name, name));

test("the keyboard alone opens a sample, walks the graph and is told of each frame", async (context) => {
  const viewer = await newViewer(context);
  const { page } = viewer;
  await tabTo(page, /spins on a lock/);
  await page.keyboard.press("Enter");
  await viewer.hasStatus("ready");
  await tabTo(page, /^Flame graph$/);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await eventually(async () => assert.equal((await viewer.state()).selection.frame.length, 2));
  const { selection } = await viewer.state();
  await eventually(async () => {
    const spoken = await page.textContent(".spoken[aria-live]");
    assert.ok(spoken.startsWith(`${selection.frame[1]}, Total `), spoken);
  });

  await page.keyboard.press("ContextMenu");
  await hasFocus(page, /^Focus on this function/);
  await page.keyboard.press("Enter");
  await viewer.hasState("transforms", [{ kind: "focus", function: selection.frame[1] }]);
});

test("the focus is never lost with a control that goes", async (context) => {
  const viewer = await newViewer(context);
  const { page } = viewer;
  await viewer.open("small.folded", "main;parse 3\nmain;draw 1\n");
  await tabTo(page, /^Flame graph$/);
  await page.keyboard.press("4");
  await hasFocus(page, /^Functions$/);
  await page.keyboard.press("4");
  await page.waitForSelector(`.centre .tree ${row}`);
  await page.keyboard.press("ArrowDown");
  await viewer.hasState("selection", { frame: [] });
  await page.waitForSelector('.centre [role=treegrid][aria-activedescendant="row-0"]');
  await page.keyboard.press("1");
  await hasFocus(page, /^Flame graph$/);

  await page.keyboard.press("r");
  await page.getByLabel("Remove recursion collapsed").focus();
  await page.keyboard.press("Enter");
  await viewer.hasState("transforms", []);
  await page.getByLabel("Redo").waitFor();
  await page.keyboard.press("Control+z");
  await viewer.hasState("transforms", [{ kind: "collapse-recursion" }]);
  await page.getByLabel("Redo").focus();
  await page.keyboard.press("Enter");
  await hasFocus(page, /^Flame graph$/);
});

test("the guide says what the x axis is in the view that is shown", async (context) => {
  const viewer = await newViewer(context);
  const says = async (key, text) => {
    await viewer.page.keyboard.press(key);
    await viewer.press("How to read this");
    await viewer.shows("dialog[open] .guide", text);
    await viewer.page.keyboard.press("Escape");
  };
  await viewer.open(perfScript);
  await says("1", /Left to right is not time: it is the widest first/);
  await says("i", /The first row is each function's own/);
  await says("2", /Left to right is time, and each thread/);
  await viewer.open("ordered.folded", "a;b 1\na;c 1\na;b 1\n");
  await says("2", /Left to right is their order/);
});

test("with reduced motion a zoom arrives at once", async (context) => {
  const zoomedWith = async (reducedMotion) => {
    const viewer = await newViewer(context, { reducedMotion });
    await viewer.open("small.folded", "main;parse 3\nmain;draw 1\n");
    await viewer.draws(2, [0, 0.75]);
    await viewer.page.evaluate(() => {
      // With the clock stopped, a zoom that takes any time at all stays where it began.
      const now = performance.now();
      performance.now = () => now;
      document.querySelector("flamelet-viewer").state = { zoom: { frame: ["main", "parse"] } };
    });
    await viewer.shows(".crumbs", /parse/);
    return viewer;
  };
  await (await zoomedWith("reduce")).draws(2, [0, 1]);
  await (await zoomedWith("no-preference")).draws(2, [0, 0.75]);
});
