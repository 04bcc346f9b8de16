import assert from "node:assert/strict";
import { test } from "node:test";
import { cpuProfile, heapProfile } from "../support/files.mjs";
import { assertNear, eventually, newViewer } from "../support/viewer.mjs";

const SMALL = "main;a 10\nmain;c;x 50\nmain;b;x 30\nmain 10\n";

async function viewerOfSmall(context, options) {
  const viewer = await newViewer(context, options);
  await viewer.open("small", SMALL);
  await viewer.draws(2, [0, 0.5], [0.5, 0.8], [0.8, 0.9]);
  return viewer;
}

function zoomsTo(viewer, from, to) {
  return eventually(async () => {
    const { zoom } = await viewer.state();
    assertNear(zoom.from, from, 0.01);
    assertNear(zoom.to, to, 0.01);
  });
}

test("order and orientation change the picture, and undo and redo go through them", async (context) => {
  const viewer = await viewerOfSmall(context);
  await viewer.setOption("Order", "alphabetical");
  await viewer.draws(2, [0, 0.1], [0.1, 0.4], [0.4, 0.9]);
  await viewer.page.getByLabel("Put the root at the bottom").click();
  await viewer.hasState("orientation", "flame");
  await viewer.draws(3, [0.1, 0.4], [0.4, 0.9]);
  await viewer.hover(0.2, 2);
  await viewer.shows(".tooltip", /^b Total 30 /);

  await viewer.page.keyboard.press("Control+z");
  await viewer.page.keyboard.press("Control+z");
  await viewer.hasState("orientation", "icicle");
  await viewer.draws(2, [0, 0.5]);
  await viewer.page.keyboard.press("Control+Shift+z");
  await viewer.draws(2, [0, 0.1]);
});

test("a zoom is animated, and the breadcrumb leads back", async (context) => {
  const viewer = await viewerOfSmall(context);
  await viewer.page.clock.install();
  await viewer.page.clock.pauseAt(Date.now() + 60_000);
  await viewer.click(0.6, 3, 2);
  await viewer.shows(".crumbs", "all main b x");
  await viewer.page.clock.runFor(48);
  const [first] = await viewer.boxesOn(2);
  assert.ok(first.to > 0.02 && first.to < 0.48, `c is on its way out, and ends at ${first.to}`);
  await viewer.page.clock.resume();
  await viewer.draws(2, [0, 1]);
  await viewer.page.locator(".crumbs").getByText("main").click();
  await viewer.draws(2, [0, 0.5]);
});

test("the wheel with Ctrl zooms about the pointer, a drag pans, and the minimap takes a range", async (context) => {
  const viewer = await viewerOfSmall(context);
  const { mouse, keyboard } = viewer.page;
  await viewer.hover(0.5, 2);
  await keyboard.down("Control");
  for (let notch = 0; notch < 2; notch++) await mouse.wheel(0, -100);
  await keyboard.up("Control");
  await zoomsTo(viewer, 0.25, 0.75);

  await mouse.down();
  await mouse.move(...(await viewer.pointAt(0.1, 2)), { steps: 4 });
  await mouse.up();
  await zoomsTo(viewer, 0.45, 0.95);
  await viewer.draws(2, [0, 0.1]);
  assert.equal((await viewer.state()).selection, null);

  const map = await viewer.page.locator("canvas.minimap").boundingBox();
  await mouse.move(map.x + 0.1 * map.width, map.y + 20);
  await mouse.down();
  await mouse.move(map.x + 0.3 * map.width, map.y + 20, { steps: 3 });
  await mouse.up();
  await zoomsTo(viewer, 0.1, 0.3);
  await viewer.shows(".crumbs", "all main c x part");
});

test("two fingers pinch", async (context) => {
  const viewer = await viewerOfSmall(context, { hasTouch: true });
  const devtools = await viewer.page.context().newCDPSession(viewer.page);
  const touch = async (type, ...shares) => {
    const points = await Promise.all(shares.map((share) => viewer.pointAt(share, 2)));
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  };
  await touch("touchStart", 0.4, 0.6);
  await touch("touchMove", 0.3, 0.7);
  await touch("touchMove", 0.1, 0.9);
  await touch("touchEnd");
  await zoomsTo(viewer, 0.375, 0.625);
});

test("a tap selects a frame and shows its tooltip, until a tap elsewhere", async (context) => {
  const viewer = await viewerOfSmall(context, { hasTouch: true });
  await viewer.page.touchscreen.tap(...(await viewer.pointAt(0.6, 2)));
  await viewer.hasState("selection", { frame: ["main", "b"] });
  await viewer.shows(".tooltip", /^b Total 30 /);
  await viewer.page.tap(".search-box input");
  await viewer.shows(".tooltip", "(nothing)");
});

test("a search follows the metric, and undo goes back through every kind of change", async (context) => {
  const viewer = await newViewer(context);
  const { page } = viewer;
  await viewer.open(heapProfile);
  const steps = [
    [() => page.fill(".search-box input", "main"), "search", "main", "9 hits, 99.7%"],
    [() => page.selectOption("select.metric", { index: 0 }), "metric", "alloc_objects", "17 hits, 96.2%"],
    [() => viewer.press("Invert"), "inverted", true, "17 hits, 96.2%"],
    [() => viewer.press("Table"), "view", "table", "17 hits, 96.2%"],
  ];
  const earlier = [];
  for (const [change, key, value, hits] of steps) {
    earlier.unshift(await viewer.state());
    await change();
    await viewer.hasState(key, value);
    await viewer.shows(".search-box output", hits);
  }
  for (const state of earlier) {
    await page.keyboard.press("Control+z");
    await eventually(async () => assert.deepEqual(await viewer.state(), state));
  }
});

test("the wheel scrolls a deep graph", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("deep", `${Array.from({ length: 500 }, (_, depth) => `f${depth + 1}`).join(";")} 1`);
  await viewer.page.getByRole("switch", { name: "Collapse chains" }).click();
  await viewer.draws(3, [0, 1]);
  await viewer.hover(0.5, 3);
  await viewer.shows(".tooltip", /^f3 /);
  await viewer.page.mouse.wheel(0, 4000);
  await viewer.shows(".tooltip", /^f203 /);
  await viewer.draws(3, [0, 1]);
});

test("keys walk, zoom, pan, step through hits and clear", async (context) => {
  const viewer = await viewerOfSmall(context);
  const press = async (...keys) => {
    for (const key of keys) await viewer.page.keyboard.press(key);
  };
  await press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowUp");
  await viewer.hasState("selection", { frame: ["main", "b"] });
  await viewer.shows(".inspector", /^b Total 30 30.0% Self 0 0%/);
  await press("Enter");
  await viewer.draws(2, [0, 1]);
  await press("Escape", "Escape");
  await viewer.draws(2, [0, 0.5]);

  await press("+");
  await viewer.draws(2, [0, 0.5], [0.5, 1]);
  await press("a", "a", "a", "a", "a", "a", "a");
  await zoomsTo(viewer, 0, 0.5);
  await press("-");
  await viewer.hasState("zoom", null);

  await press("Control+f", "x", "Enter", "Enter");
  await viewer.shows("output", "2 of 2 hits, 80.0%");
  await viewer.hasState("selection", { frame: ["main", "b", "x"] });
  await press("Shift+Enter");
  await viewer.hasState("selection", { frame: ["main", "c", "x"] });
  await press("Escape", "?");
  await viewer.hasState("search", "");
  await viewer.shows("dialog[open]", /Keys and gestures/);
});

test("stepping to a hit that is too narrow to see zooms to it", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("haystack", "hay 1000000\nstraw;Игла 1\n");
  await viewer.page.fill(".search-box input", "иГЛ");
  await viewer.shows("output", "1 hit, <0.01%");
  await viewer.page.keyboard.press("Enter");
  await viewer.draws(2, [0.875, 1]);
});

test("a pattern that is broken says why, and one that would backtrack for ever does not", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("long", `${"a".repeat(200)}! 1`);
  await viewer.page.fill(".search-box input", "/(a/");
  await viewer.shows(".notice", /not valid: missing closing \)/);
  await viewer.page.fill(".search-box input", "/^(a+)+$/");
  await viewer.shows("output", "No hits");
});

test("the table sorts, and is linked with the graph both ways", async (context) => {
  const viewer = await viewerOfSmall(context);
  await viewer.shows("[role=rowgroup]", "80 80 x 10 10 a 10 100 main 0 30 b 0 50 c");
  await viewer.page.getByRole("button", { name: "Total" }).click();
  await viewer.shows("[role=rowgroup]", "10 100 main 80 80 x 0 50 c 0 30 b 10 10 a");
  await viewer.page.getByRole("button", { name: "Function" }).click();
  await viewer.shows("[role=rowgroup]", /^10 10 a 0 30 b /);

  await viewer.page.click('[aria-rowindex="3"]');
  await viewer.hover(0.95, 8);
  await eventually(async () =>
    assert.deepEqual(
      (await viewer.boxesOn(2)).map((box) => box.isColorful),
      [false, true, false],
    ),
  );
  await viewer.click(0.2, 3);
  await viewer.shows("[aria-selected=true]", "80 80 x");
  await viewer.shows(".inspector", /Total 50 50.0% Self 50 50.0% Total, all calls 80 80.0%/);

  await viewer.page.keyboard.press("4");
  await viewer.shows(".centre [role=rowgroup]", /^10 10.0% 10 10.0% 10 10.0% a /);
});

test("the metric picker changes every number", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(heapProfile);
  await viewer.shows('[aria-rowindex="2"]', "9.38 MiB 9.38 MiB Marshal");
  await viewer.page.getByLabel("Metric").selectOption("alloc_objects");
  await viewer.shows('[aria-rowindex="2"]', "4,099 10,719 findNearestVehicle");
  await viewer.hover(0.5, 0);
  await viewer.shows(".tooltip", "all Total 18,810 100%");
});

test("the state survives a trip through JSON into a new page, and one that cannot be shown is refused", async (context) => {
  const first = await newViewer(context);
  await first.open(cpuProfile);
  await first.click(0.2, 6, 2);
  await first.draws(6, [0, 1]);
  const second = await newViewer(context);
  await second.open(cpuProfile);
  const setState = (state) =>
    second.page
      .locator("flamelet-viewer")
      .evaluate((element, value) => Object.assign(element, { state: value }) && null, state);
  await setState(await first.state());
  await second.draws(7, [0, 439 / 542]);
  await setState({ metric: "heap" });
  await second.shows(".fault", /no metric "heap"/);
  await second.hasState("metric", "cpu");
});

test("the theme follows the system, and can be switched", async (context) => {
  const viewer = await viewerOfSmall(context, { colorScheme: "dark" });
  const background = () => viewer.page.locator(".frame").evaluate((frame) => getComputedStyle(frame).backgroundColor);
  const [{ color: dark }] = await viewer.boxesOn(0);
  assert.equal(await background(), "rgb(21, 23, 28)");
  await viewer.page.getByLabel("Light theme").click();
  await eventually(async () => assert.ok((await viewer.boxesOn(0))[0].color[0] > dark[0]));
  assert.equal(await background(), "rgb(255, 255, 255)");
});
