// A trace that is deep, mostly gaps, and untidy.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  DEEP_LEVELS,
  DEEP_SERVICES,
  DEEP_TRACE_ID,
  deepSpanId,
  deepTrace,
  querySpanId,
} from "../support/deep-trace.mjs";
import { slowerTraces, traces } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { assertNear, eventually, newViewer } from "../support/viewer.mjs";

const scratch = scratchFolder();

async function viewerOfDeep(context, state, options) {
  const viewer = await newViewer(context, options);
  await viewer.open("deep.json", deepTrace());
  await viewer.setState(state);
  return viewer;
}

const rowOf = (viewer, name) =>
  viewer.page.locator("flamelet-waterfall .body .row").filter({ has: viewer.page.getByText(name, { exact: true }) });
const search = (viewer, text) => viewer.page.getByLabel("Search", { exact: true }).fill(text);

test("the waterfall indents every level in view, cuts no name, and keeps the ancestors in sight", async (context) => {
  const viewer = await viewerOfDeep(context, { view: "waterfall" });
  await viewer.hasRows(2 * DEEP_LEVELS);
  await viewer.page.locator("flamelet-waterfall .scroller").evaluate((list) => list.scrollTo(0, 26 * 56));
  await viewer.shows(".ancestors", /^Under … .*level-26 post \/steps\/level-27$/);
  await eventually(async () => {
    const lefts = [];
    for (let level = 28; level < 38; level++) {
      const label = rowOf(viewer, `post /steps/level-${level}`).locator(".label");
      assert.ok(await label.evaluate((one) => one.scrollWidth <= one.clientWidth));
      lefts.push((await label.boundingBox()).x);
    }
    assert.ok(lefts[0] < 60 && lefts.every((left, index) => index === 0 || left > lefts[index - 1] + 6), String(lefts));
  });
  await viewer.press("post /steps/level-27");
  await viewer.hasState("selection", { frame: [deepSpanId(27)] });

  const handle = await viewer.page.getByRole("separator", { name: "Width of the names" }).boundingBox();
  await viewer.drag([handle.x + 3, 400], [600, 400]);
  await eventually(async () => assertNear((await viewer.page.locator(".head .lane").boundingBox()).x, 608, 4));
});

test("a span whose name is blank is named by its query, here and in the aggregate", async (context) => {
  const viewer = await viewerOfDeep(context, { view: "waterfall" });
  await viewer.shows('[aria-rowindex="3"] .label', "SELECT id, status FROM table_0 WHERE id = ?");
  await viewer.setState({ view: "table", search: "select" });
  await viewer.shows('.centre [aria-rowindex="2"] .label', /^service-\d+: SELECT/);
});

test("a collapsed row marks the errors and the hits under it", async (context) => {
  const viewer = await viewerOfDeep(context, { view: "waterfall", search: "table_3" });
  await viewer.press("Collapse all");
  await viewer.shows('[aria-rowindex="2"] .name', /1 error 11 hits/);
});

test("squeezing the gaps gives the spans the room, with their true times, in each view and in a picture", async (context) => {
  const viewer = await viewerOfDeep(context, { view: "waterfall" });
  const barWidth = async () => (await viewer.page.locator('[aria-rowindex="2"] .bar').boundingBox()).width;
  await eventually(async () => assert.equal(await barWidth(), 2));
  await viewer.page.getByRole("switch", { name: "Squeeze gaps" }).click();
  await eventually(async () => assert.ok((await barWidth()) > 8));
  await viewer.shows('[aria-rowindex="2"] .duration', "100 ms");
  assert.equal(await viewer.page.locator('.head .gap[title="A gap of 9.9 s"]').count(), DEEP_LEVELS - 1);
  await viewer.press("Timeline");
  await viewer.draws(0, [0, 0.02]);
  await viewer.press("Share");
  assert.match(
    readFileSync(await viewer.download("SVG", scratch("squeezed.svg")), "utf8"),
    /gaps squeezed.*A gap of 9\.9 s/s,
  );
});

test("changing the tab keeps the selected span on the screen", async (context) => {
  const viewer = await viewerOfDeep(context, {
    view: "spans",
    zoom: { from: 0, to: 0.01 },
    selection: { frame: [deepSpanId(35)] },
  });
  const isInList = (list) =>
    eventually(async () => {
      const [row, room] = [
        await viewer.page.locator(`${list} [aria-selected=true]`).boundingBox(),
        await viewer.page.locator(list).boundingBox(),
      ];
      assert.ok(row.y > room.y + 20 && row.y + row.height <= room.y + room.height);
    });
  await isInList("flamelet-span-list");
  await viewer.press("Waterfall");
  await isInList("flamelet-waterfall");
  await viewer.page.waitForSelector("[aria-selected=true] .bar");
  await viewer.press("Timeline");
  // The selection's outline is the only thing in the colour of text that is more than a letter wide.
  await eventually(async () =>
    assert.ok(
      await viewer.canvas.evaluate((canvas) => {
        const pixels = new Uint32Array(
          canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
        );
        let run = 0;
        return pixels.some((pixel) => {
          run = pixel === 0xff251e1b ? run + 1 : 0;
          return run > 20;
        });
      }),
    ),
  );
});

test("the map fits its room, and zooms", async (context) => {
  const viewer = await viewerOfDeep(context, { view: "map" });
  const services = viewer.page.locator("flamelet-service-map .service");
  const fits = () =>
    eventually(async () => {
      assert.equal(await services.count(), DEEP_SERVICES);
      const room = await viewer.page.locator("flamelet-service-map").boundingBox();
      for (const service of await services.all()) {
        const { x, y, width, height } = await service.boundingBox();
        assert.ok(x >= room.x && y >= room.y && x + width <= room.x + room.width && y + height <= room.y + room.height);
      }
    });
  await fits();
  const { width } = await services.first().boundingBox();
  await viewer.press("Zoom in");
  await viewer.page.keyboard.press("+");
  await eventually(async () => assertNear((await services.first().boundingBox()).width, 2.8 * width, 2));
  await viewer.press("Fit");
  await fits();
});

test("the services of a file have colours that can be told apart, the same in every view", async (context) => {
  const viewer = await viewerOfDeep(context, {});
  const colorsIn = (selector) =>
    viewer.page
      .locator(selector)
      .evaluateAll((swatches) => swatches.map((swatch) => getComputedStyle(swatch).backgroundColor));
  await viewer.page.waitForSelector("flamelet-service-list .swatch");
  const colors = await colorsIn("flamelet-service-list .swatch");
  const names = await viewer.page.locator("flamelet-service-list button .name > :first-child").allInnerTexts();
  const inOklab = await viewer.page.locator("flamelet-service-list .swatch").evaluateAll((swatches) =>
    swatches.map((swatch) => {
      swatch.style.color = `oklab(from ${swatch.style.background} l a b)`;
      return getComputedStyle(swatch)
        .color.match(/-?[\d.]+(e-\d+)?/g)
        .map(Number);
    }),
  );
  const colorOf = (service) => inOklab[names.indexOf(`service-${service % DEEP_SERVICES}`)];
  // About 0.02 is the least difference that can be seen. Each service calls the next.
  for (let one = 0; one < DEEP_SERVICES; one++) {
    for (let other = one + 1; other < one + DEEP_SERVICES / 2 + 1; other++) {
      const distance = Math.hypot(...colorOf(one).map((value, at) => value - colorOf(other)[at]));
      assert.ok(distance > (other === one + 1 ? 0.1 : 0.04), `services ${one} and ${other} are ${distance} apart`);
    }
  }
  await viewer.setState({ view: "table", by: "file", search: "service-" });
  await eventually(async () =>
    assert.deepEqual((await colorsIn(".centre flamelet-table .swatch")).sort(), colors.toSorted()),
  );
});

test("long attributes get the panel's width, and JSON and SQL are laid out with nothing changed", async (context) => {
  const viewer = await viewerOfDeep(context, { selection: { frame: [deepSpanId(0)] } });
  const value = (key) => viewer.page.locator(`.inspector dt:text-is("${key}") + dd`);
  assert.ok((await value("http.url").boundingBox()).width > 280);
  assert.equal(
    await value("request.body").innerText(),
    '{\n  "order": {\n    "id": 12345678901234567890,\n    "lines": [\n      {\n        "sku": "a, b",\n        "price": 1.50\n      }\n    ],\n    "notes": {}\n  }\n}',
  );
  await viewer.setState({ selection: { frame: [querySpanId(0)] } });
  assert.equal(await value("sql.query").innerText(), "SELECT id, status\n  FROM table_0\n WHERE id = ?");
});

test("span search takes tags, parts of values, spaces and the filter's syntax, in a trace and in the list", async (context) => {
  const viewer = await viewerOfDeep(context, {});
  const searches = {
    "error=404": 1,
    "error = 404 ": 1,
    "error=": 1,
    '{error=~"4.*"}': 1,
    "service=service-13": 4,
    "sql.query=select": 40,
    "sql.query = status from table_7": 1,
    "http.url=payments": 40,
    currency: 40,
    'service.name="service-1"': 6,
    '{service.name=~"service-1.", span.error!="true"}': 19,
    [` ${deepSpanId(9)} `]: 1,
  };
  for (const [text, hits] of Object.entries(searches)) {
    await search(viewer, "");
    await viewer.shows(".search-box output", "");
    await search(viewer, text);
    await viewer.shows(".search-box output", new RegExp(`^${hits} hits?,`));
  }
  await viewer.press("All 2 traces");
  for (const text of Object.keys(searches)) {
    await search(viewer, "");
    await viewer.hasRows(2);
    await search(viewer, text);
    await viewer.hasRows(1);
  }
  await viewer.page.click('[aria-rowindex="2"] .label');
  await viewer.hasState("trace", DEEP_TRACE_ID);
  await viewer.hasState("selection", { frame: [deepSpanId(9)] });
});

test("a search says when its hits are outside the focus", async (context) => {
  const viewer = await viewerOfDeep(context, { focusSpan: deepSpanId(38), search: "table_3" });
  await viewer.shows(".search-box output", /^2 hits/);
  await viewer.shows(".search-note", "Search: 9 hits outside the focus");
});

test("a regression's row links to its example traces", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(slowerTraces);
  await viewer.compareWith(traces);
  await viewer.shows("flamelet-findings .examples", /^Traces: slowest, .* median, .* median in the base, /);
  const title = await viewer.page.locator("flamelet-findings li:has(.examples) > button").first().innerText();
  await viewer.press(/^slowest, /);
  await viewer.hasState("view", "time");
  await viewer.page.waitForSelector(".trace-bar");
  assert.ok(
    title.includes(await viewer.page.innerText(".inspector .subtitle").then((text) => text.split(" ")[0])),
    title,
  );
});

test("on a phone, a tap on a span shows its details", async (context) => {
  const viewer = await viewerOfDeep(
    context,
    { squeezeGaps: true },
    { viewport: { width: 480, height: 800 }, hasTouch: true },
  );
  await viewer.draws(0, [0, 0.02]);
  await viewer.page.touchscreen.tap(...(await viewer.pointAt(0.01, 0)));
  await viewer.shows(".inspector .title", "post /steps/level-0");
});

test("a finding about failures links only to traces that failed", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(traces);
  await viewer.setState({ view: "flame", search: "span.error=true" });
  await viewer.shows(".search-note", /key=value goes in the filter/);
  const links = viewer.page.locator('flamelet-findings [data-kind="errors"] .examples button');
  await links.last().click();
  await viewer.shows(".trace-bar .facts", /Errors 1$/);
});
