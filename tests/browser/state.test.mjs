// What is shown depends on the state alone, not on the way that it was reached.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  foldedStacks,
  nodeProfile,
  perfScript,
  seriesWithSource,
  slowSpan,
  spansWithProfile,
  timedOutTrace,
  traces,
} from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { tracesIn } from "../support/spans.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

const scratch = scratchFolder();
const all = tracesIn(traces);
const span = all[0].spans.find(({ name }) => name === "GetCart").spanId;

/** The text and the drawn outlines of each panel, and of the viewer's own bars. */
function panelsOf(viewer) {
  return viewer.page.evaluate(() => {
    const panels = [];
    const visit = ({ localName, shadowRoot }) => {
      // How many rows a list holds beyond its lower edge depends on when it was last resized.
      const isNearTop = (part) => Number(part.closest("[aria-rowindex]")?.ariaRowIndex ?? 0) < 20;
      const parts = [...shadowRoot.querySelectorAll("*")].filter(isNearTop);
      const text = parts.flatMap((part) => [
        ...[...part.childNodes].filter((node) => node instanceof Text).map(({ data }) => data.trim()),
        part.getAttribute("d"),
      ]);
      panels.push(`${localName}: ${text.filter(Boolean).join("|")}`);
      for (const part of parts) if (part.shadowRoot) visit(part);
    };
    visit(document.querySelector("flamelet-viewer"));
    return panels;
  });
}

/** Replaces the page's element with a new one. */
async function openFresh(viewer, path, state) {
  await viewer.page.evaluate(
    ([base64, state]) => {
      const data = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      const element = Object.assign(document.createElement("flamelet-viewer"), { src: { name: "file", data }, state });
      document.querySelector("flamelet-viewer").replaceWith(element);
    },
    [readFileSync(path, "base64"), state],
  );
  await viewer.hasStatus("ready");
}

const range = { from: 0.2, to: 0.6 };
const ofLabels = [{ selector: 'thread=~".*5"' }, { range }, { selection: { function: "main.mutexLock" } }];
const ofRequests = [
  { selector: 'span.error="true"' },
  { search: "cart" },
  { sort: { column: "name", descending: false } },
];

/** Each has a file, the state to start from, and changes to make one at a time. */
const scenarios = {
  "a timed profile": [
    nodeProfile,
    {},
    [
      { range },
      { metric: "samples" },
      { by: "file" },
      { own: ["node:"] },
      { color: "origin" },
      { transforms: [{ kind: "hide-standard-library" }] },
      { compare: { base: { range }, new: { range: { from: 0.6 } } } },
      { view: "time" },
      { inverted: true, order: "alphabetical", orientation: "flame" },
      { zoom: { from: 0.2, to: 0.4 } },
      { search: "a" },
      { collapseChains: true },
      { collapseChains: true, expandedChains: [["(anonymous)"]] },
      { sort: { column: "total", descending: true } },
    ],
  ],
  "a profile's labels": [perfScript, { view: "labels" }, [...ofLabels, { groupByLabel: "thread" }]],
  "folded stacks": [foldedStacks, {}, [{ unit: "bytes" }]],
  "a series": [
    seriesWithSource,
    {},
    [{ files: ["cpu-02.pb.gz", "cpu-13.pb.gz"] }, { stackBy: "file" }, { selection: { function: "main.rank" } }],
  ],
  "a profile with its spans": [
    spansWithProfile,
    {},
    [{ selection: { frame: [slowSpan] } }, { metric: "samples" }, { view: "flame", span: slowSpan }],
  ],
  "one trace": [
    traces,
    { view: "map" },
    [{ trace: all[50].id }, { search: "redis" }, { focusSpan: span }, { service: "cart" }, { criticalPath: true }],
  ],
  "a waterfall": [timedOutTrace, { view: "waterfall" }, [{ squeezeGaps: true }]],
  "aggregated traces": [
    traces,
    { view: "flame", selection: { function: "cart: GetCart" } },
    [{ selector: 'span.error="true"' }, { split: "host.name" }, { correctSkew: true }, { selection: null }],
  ],
  "the list of traces": [traces, { view: "traces" }, ofRequests],
  "the services": [traces, { view: "services" }, [...ofRequests, { drill: ["cart"] }]],
};

for (const [name, [path, start, changes]] of Object.entries(scenarios)) {
  test(`${name}: after each change and its undo, every panel is as in a viewer opened on that state`, async (context) => {
    const [live, fresh] = [await newViewer(context), await newViewer(context)];
    await openFresh(live, path, start);
    const before = await live.state();
    const agree = async (state) => {
      await openFresh(fresh, path, state);
      await eventually(async () => assert.deepEqual(await panelsOf(live), await panelsOf(fresh)));
      return panelsOf(live);
    };
    const panelsBefore = await agree(before);
    assert.ok(panelsBefore.length > 3);
    for (const change of changes) {
      await live.setState(change);
      await agree({ ...before, ...change });
      await live.page.locator(".frame").press("Control+z");
      await eventually(async () => assert.deepEqual(await panelsOf(live), panelsBefore));
    }
  });
}

test("those changes cover every key of the state", async (context) => {
  const changed = Object.values(scenarios).flatMap(([, , changes]) => changes.flatMap(Object.keys));
  const keys = Object.keys(await (await newViewer(context)).state());
  assert.deepEqual(
    keys.filter((key) => !changed.includes(key)),
    ["version"],
  );
});

test("a sort stays with its table", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(traces);
  await viewer.press("All 200 traces");
  await viewer.press(/^Duration/);
  await viewer.shows('[aria-rowindex="2"] .detail', all.at(-1).id);
  await viewer.press("Services");
  await viewer.hasState("sort", null);
  await viewer.page.click("flamelet-service-table [role=columnheader].name button");
  await viewer.page.waitForSelector("flamelet-service-table .name[aria-sort=ascending]");
  await viewer.page.click('flamelet-service-table [title="cart"]');
  await viewer.page.click('[title="redis HGETALL"]');
  await viewer.shows('[aria-rowindex="2"] .figure', "250 ms");
  await viewer.press("Traces");
  await viewer.shows('[aria-rowindex="2"] .detail', all.at(-1).id);
});

const byName = { sort: { column: "name", descending: false } };
for (const [name, path, start, item, change] of [
  ["a table", traces, { view: "services" }, 'flamelet-service-table [aria-rowindex="2"] .label', byName],
  ["the findings", nodeProfile, {}, "flamelet-findings button", { by: "file" }],
  ["the labels", perfScript, { view: "labels" }, "[aria-label=thread] .label", { selector: 'thread=~".*8"' }],
  ["a trace's services", traces, {}, "flamelet-service-list button .name", { trace: all[50].id }],
]) {
  test(`${name}: a press on one item does not choose another that takes its place`, async (context) => {
    const viewer = await newViewer(context);
    await openFresh(viewer, path, start);
    const first = viewer.page.locator(item).first();
    const pressed = await first.innerText();
    await first.hover();
    await viewer.page.mouse.down();
    await viewer.setState(change);
    await eventually(async () => assert.notEqual(await first.innerText(), pressed));
    const before = await viewer.state();
    await viewer.page.mouse.up();
    assert.deepEqual(await viewer.state(), before);
  });
}

test("a service that is clicked while another's operations are on their way is not taken for an operation", async (context) => {
  const viewer = await newViewer(context);
  await openFresh(viewer, traces, { view: "services" });
  await viewer.page.waitForSelector('flamelet-service-table [title="cart"]');
  await viewer.whileBusyWith("table", async () => {
    await viewer.page.click('flamelet-service-table [title="cart"]');
    await viewer.shows(".crumbs [aria-current=true]", "cart");
    await viewer.page.click('flamelet-service-table [title="payment"]');
  });
  await viewer.hasState("drill", ["payment"]);
});

// Toggling the earlier row moves the last one, and does not hide it.
for (const [view, path, earlierBy] of [
  ["tree", nodeProfile, 1],
  ["waterfall", timedOutTrace, 3],
  ["spans", timedOutTrace, 1],
]) {
  test(`${view}: rows that are toggled while the engine is busy end as they do one by one`, async (context) => {
    const viewer = await newViewer(context);
    const rowCount = () => viewer.page.getAttribute(".centre [aria-rowcount]", "aria-rowcount");
    const toggle = (index) => viewer.page.locator(".centre .twisty:enabled").nth(index).click();
    await openFresh(viewer, path, { view });
    await viewer.page.waitForSelector(".centre .twisty:enabled");
    const last = (await viewer.page.locator(".centre .twisty:enabled").count()) - 1;
    for (const index of [last, last - earlierBy]) {
      const before = await rowCount();
      await toggle(index);
      await eventually(async () => assert.notEqual(await rowCount(), before));
    }
    const expected = [await rowCount(), await panelsOf(viewer)];

    await openFresh(viewer, path, { view });
    await viewer.page.waitForSelector(".centre .twisty:enabled");
    await viewer.whileBusyWith("toggleRow", async () => {
      await toggle(last - earlierBy);
      await toggle(last);
    });
    await eventually(async () => assert.deepEqual([await rowCount(), await panelsOf(viewer)], expected));
  });
}

test("a lit service stays with its trace", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(traces);
  await viewer.page.click('flamelet-service-list [title^="cart"]');
  await viewer.shows(".trace-bar .chip", "service: cart");
  await viewer.press("All 200 traces");
  await viewer.page.click('[aria-rowindex="5"] .label');
  await viewer.shows(".trace-bar .facts", new RegExp(all[3].id));
  assert.equal((await viewer.state()).service, null);
});

test("an export leaves the waterfall's rows as they were", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(timedOutTrace);
  await viewer.press("Waterfall");
  await viewer.press("Collapse all");
  await viewer.hasRows(1);
  await viewer.press("Share");
  for (const format of ["SVG", "CSV", "Folded", "Save the report"]) await viewer.download(format, scratch("export"));
  await viewer.page.keyboard.press("Escape");
  // The rows are fetched again only when something changes.
  await viewer.page.click('flamelet-waterfall [aria-rowindex="2"] .label');
  await viewer.page.waitForSelector('flamelet-waterfall [aria-selected="true"]');
  await viewer.hasRows(1);
});

test("a search is not drawn on the boxes from before it, which hold no hits", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("two.folded", "main;parse 3\nmain;render 1\n");
  const litBoxes = async () => (await viewer.boxesOn(2)).map(({ isColorful }) => isColorful);
  await eventually(async () => assert.deepEqual(await litBoxes(), [true, true]));
  await viewer.whileBusyWith("picture", async () => {
    await viewer.setState({ search: "render" });
    await viewer.page.waitForTimeout(300);
    assert.deepEqual(await litBoxes(), [true, true]);
  });
  await eventually(async () => assert.deepEqual(await litBoxes(), [false, true]));
});

test("a search is drawn while the engine works on the next one", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("two.folded", "main;parse 3\nmain;render 1\n");
  const hasLit = (...expected) =>
    eventually(async () =>
      assert.deepEqual(
        (await viewer.boxesOn(2)).map(({ isColorful }) => isColorful),
        expected,
      ),
    );
  await hasLit(true, true);
  const typeTwice = async () => {
    await viewer.page.evaluate(() => {
      const { workspace } = document.querySelector("flamelet-viewer");
      for (const search of ["render", "parse"]) workspace.update({ search });
    });
    await hasLit(false, true);
  };
  await viewer.whileBusyWith("apply", typeTwice, 2);
  await hasLit(true, false);
});

test("side by side, one pane's new boxes are not drawn under the old search", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("two.folded", "main;parse 3 3\nmain;render 1 1\n");
  await viewer.page.getByLabel("Show", { exact: true }).selectOption("side-by-side");
  const panes = [0, 1].map((pane) => viewer.page.locator(`[data-pane="${pane}"] canvas.main`));
  const litBoxes = async () => {
    const lit = [];
    for (viewer.canvas of panes) lit.push(...(await viewer.boxesOn(2)).map(({ isColorful }) => isColorful));
    return lit;
  };
  await eventually(async () => assert.deepEqual(await litBoxes(), [true, true, true, true]));
  await viewer.setState({ search: "render" });
  await eventually(async () => assert.deepEqual(await litBoxes(), [false, true, false, true]));
  await viewer.page.waitForTimeout(300); // the minimaps ask for pictures too
  const clearAndRepaint = async () => {
    await viewer.setState({ search: "" });
    await viewer.page.waitForTimeout(300);
    await viewer.page.setViewportSize({ width: 1200, height: 800 });
    await viewer.page.waitForTimeout(300);
    assert.deepEqual(await litBoxes(), [false, true, false, true]);
  };
  await viewer.whileBusyWith("picture", clearAndRepaint, 2);
  await eventually(async () => assert.deepEqual(await litBoxes(), [true, true, true, true]));
});
