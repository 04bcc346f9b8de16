// Every view of one trace. FLAMELET_TRACES names more OTLP files to try, each a single trace with an error in it.
import assert from "node:assert/strict";
import { basename, delimiter } from "node:path";
import { test } from "node:test";
import { timedOutTrace } from "../support/files.mjs";
import { shareText, sum, timeText, tracesIn } from "../support/spans.mjs";
import { assertNear, eventually, newViewer } from "../support/viewer.mjs";

const paths = [timedOutTrace, ...(process.env.FLAMELET_TRACES?.split(delimiter) ?? [])];
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const subtreeOf = (span) => [span, ...span.children.flatMap(subtreeOf)];
const starting = (text) => new RegExp(`^${text.replace(/[.*+?()[\]/]/g, "\\$&")}`);

for (const path of paths) {
  const [trace] = tracesIn(path);
  const { root, spans, services, duration } = trace;
  const extentOf = ({ start, end }) => [start / duration, end / duration];
  const middleOf = (span) => sum(extentOf(span)) / 2;
  const failed = spans.find((span) => span.failed);
  // The first child of the first child and so on lie on the rows of their depths.
  const firstCalls = [root];
  while (firstCalls.at(-1).children.length > 0)
    firstCalls.push(firstCalls.at(-1).children.toSorted((a, b) => a.start - b.start)[0]);
  const [leaf, leafRow] = [firstCalls.at(-1), firstCalls.length - 1];

  const scenario = (name, run) =>
    test(`${basename(path)}: ${name}`, async (context) => {
      const viewer = await newViewer(context);
      await viewer.open(path);
      await run(viewer, viewer.page);
    });

  scenario("the header, the boxes, a tooltip, zooming and the whole again", async (viewer) => {
    const errors = spans.filter((span) => span.failed).length;
    await viewer.shows(
      ".trace-bar .facts",
      new RegExp(
        `^Trace ${trace.id} Started [-\\d]+ [:\\d]+\\.\\d{3} UTC Duration ${timeText(duration)} Spans ${spans.length} Errors ${errors}$`,
      ),
    );
    for (const [row, span] of firstCalls.entries())
      await eventually(async () => assertNear((await viewer.boxesOn(row)).at(0).from, extentOf(span)[0], 0.006));
    await viewer.hover(middleOf(leaf), leafRow);
    await viewer.shows(".tooltip", starting(`${leaf.name} ${leaf.service}`));
    await viewer.shows(
      ".tooltip .measures",
      starting(
        `Duration ${timeText(leaf.duration)} ${shareText(leaf.duration / duration)} Execution ${timeText(leaf.execution)}`,
      ),
    );
    await viewer.click(middleOf(leaf), leafRow, 2);
    await viewer.hasState("zoom", { frame: [leaf.spanId] });
    await viewer.draws(0, [0, 1]);
    await viewer.press("whole trace");
    await viewer.hasState("zoom", null);
    await viewer.draws(0, extentOf(root));
  });

  scenario("the minimap takes a range, a drag and the wheel, and it and the panels fold away", async (viewer, page) => {
    const minimap = page.locator("canvas.minimap");
    const { x, y, width } = await minimap.boundingBox();
    const zoomIs = (from, to) =>
      eventually(async () => {
        const { zoom } = await viewer.state();
        assertNear(zoom.from, from, 0.01);
        assertNear(zoom.to, to, 0.01);
      });
    await viewer.drag([x + 0.2 * width, y + 20], [x + 0.5 * width, y + 20]);
    await zoomIs(0.2, 0.5);
    await viewer.drag([x + 0.3 * width, y + 20], [x + 0.5 * width, y + 20]);
    await zoomIs(0.4, 0.7);
    await page.mouse.wheel(0, -100);
    await zoomIs(0.433, 0.667);

    const before = await viewer.canvas.boundingBox();
    await viewer.press("Hide the minimap");
    await viewer.press("Show or hide the side panel");
    await eventually(async () => {
      const after = await viewer.canvas.boundingBox();
      assert.ok(after.height > before.height + 40 && after.width > before.width + 300);
    });
    await viewer.draws(0, [0, 1]);
    await viewer.press("Show the minimap");
    await minimap.waitFor();

    const fullScreenElement = () => page.evaluate(() => document.fullscreenElement?.localName);
    await viewer.press("Full screen");
    await eventually(async () => assert.equal(await fullScreenElement(), "flamelet-viewer"));
    await viewer.press("Leave full screen");
    await eventually(async () => assert.equal(await fullScreenElement(), undefined));
  });

  scenario("the list of services has their shares, and a click lights one until the next", async (viewer, page) => {
    const shares = services.map(
      ({ name, execution }) => `${name} ${timeText(execution)} ${shareText(execution / duration)}`,
    );
    await eventually(async () => {
      const shown = await page.locator("flamelet-service-list .service").allInnerTexts();
      assert.deepEqual(
        shown.map((text) => text.replace(/[\s!]+/g, " ").trim()),
        shares,
      );
    });
    const areLit = (...expected) =>
      eventually(async () =>
        assert.deepEqual(
          [(await viewer.boxesOn(0))[0].isColorful, (await viewer.boxesOn(leafRow)).some((box) => box.isColorful)],
          expected,
        ),
      );
    const button = page.locator("flamelet-service-list button", { hasText: leaf.service });
    await button.click();
    await areLit(false, true);
    await button.click();
    await areLit(true, true);
  });

  scenario("a focus, and the critical path", async (viewer, page) => {
    await page.getByRole("switch", { name: "Critical path" }).click();
    await eventually(async () => {
      const [line] = (await viewer.boxesOn(leafRow, 1)).filter(({ color }) => sum(color) < 120);
      assertNear(line.from, extentOf(leaf)[0], 0.006);
      assertNear(line.to, extentOf(leaf)[1], 0.006);
    });
    await page.getByRole("switch", { name: "Critical path" }).click();
    const parent = leaf.parent;
    await viewer.click(middleOf(leaf), leafRow - 1);
    await viewer.press("Focus");
    await viewer.shows(".chip", `focus: ${parent.service}: ${parent.name}`);
    await viewer.draws(0, [0, 1]);
    await eventually(async () => assert.deepEqual(await viewer.boxesOn(2), []));
    await viewer.press("Waterfall");
    await viewer.hasRows(subtreeOf(parent).length);
    await page.click(".chip button");
    await viewer.hasRows(spans.length);
  });

  scenario("the waterfall counts children, opens and closes, and shares its selection", async (viewer, page) => {
    await viewer.press("Waterfall");
    await viewer.hasRows(spans.length);
    await viewer.shows(
      '[aria-rowindex="2"]',
      `${root.name} ${root.children.length} ${root.service} ${timeText(root.duration)}`,
    );
    await page.click('[aria-rowindex="3"] .twisty');
    await viewer.hasRows(spans.length - subtreeOf(firstCalls[1]).length + 1);
    await page.keyboard.press("]");
    await viewer.hasRows(1);
    await page.keyboard.press("[");
    await viewer.hasRows(spans.length);

    const row = page.locator(`[aria-rowindex="${leafRow + 2}"]`);
    const [bar, lane] = [await row.locator(".bar").boundingBox(), await row.locator(".lane").boundingBox()];
    assertNear((bar.x - lane.x) / lane.width, extentOf(leaf)[0], 0.004);
    assertNear(bar.width / lane.width, leaf.duration / duration, 0.004);
    assert.ok((await row.locator(".event").count()) > 0);
    await row.click();
    await viewer.shows(
      ".inspector",
      new RegExp(
        `Attributes .*${leaf.attributes[0].key} .*Event: .* id ${leaf.spanId} .*Resource .*service.name ${leaf.service}`,
      ),
    );
    await viewer.press("Spans");
    await viewer.shows('flamelet-span-list [aria-selected="true"]', starting(leaf.name));
    await viewer.press("Map");
    await viewer.shows(".of-selection b", leaf.service);
  });

  scenario("the list of spans opens a service, is searched loosely, and leads to the graph", async (viewer, page) => {
    await viewer.press("Spans");
    await viewer.hasRows(services.length);
    const [{ name, spans: own, execution }] = services;
    const mean = sum(own.map((span) => span.duration)) / own.length;
    await viewer.shows(
      '[aria-rowindex="2"]',
      new RegExp(
        `^${name} (! )?\\w+ ${own.length} ${timeText(mean)} ${timeText(execution)} ${shareText(execution / duration)} ${own.filter((span) => span.failed).length}$`,
      ),
    );
    await page.click('[aria-rowindex="2"]');
    await viewer.hasRows(services.length + own.length);

    const alike = spans.filter((span) => span.name === failed.name && span.service === failed.service);
    await page.fill(".search-box input", `${failed.service} ${failed.name.replace(/[aeiou]/gi, "")}`);
    await viewer.shows(".search-box output", starting(count(alike.length, "loose hit")));
    await viewer.hasRows(1 + alike.length);
    await page.hover('[aria-rowindex="3"]');
    await page.click('[aria-rowindex="3"] .choice');
    await viewer.hasState("view", "time");
    await viewer.hasState("selection", { frame: [alike.toSorted((a, b) => b.execution - a.execution)[0].spanId] });
    await viewer.shows(".inspector", /error.*exception.message redis/);
  });

  scenario(
    "the map has the calls, a tooltip, and what is upstream and downstream of a search",
    async (viewer, page) => {
      await viewer.press("Map");
      const calls = spans.filter(({ parent, service }) => parent && parent.service !== service);
      for (const { parent, service } of calls) {
        const alike = calls.filter((call) => call.service === service && call.parent.service === parent.service);
        const errors = alike.filter((call) => call.failed).length;
        await viewer.shows(
          `[title="${parent.service} calls ${service}"]`,
          `${count(alike.length, "call")}${errors > 0 ? ` ${count(errors, "error")}` : ""}`,
        );
      }
      const [{ name, spans: own, execution }] = services;
      await page.hover(`[data-name="${name}"]`);
      await viewer.shows(
        "flamelet-service-map .tooltip",
        new RegExp(
          `${count(own.length, "span")}.* Execution ${timeText(execution)} ${shareText(execution / duration)}`,
        ),
      );

      const middle = calls.find((call) => subtreeOf(call).some(({ service }) => service !== call.service));
      await page.fill(".search-box input", `${middle.service}: ${middle.name}`);
      const below = subtreeOf(middle).map(({ service }) => service);
      const tieOf = (service) =>
        ({ [middle.service]: "match", [middle.parent.service]: "upstream" })[service] ??
        (below.includes(service) ? "downstream" : "");
      for (const service of services)
        await page.waitForSelector(`[data-name="${service.name}"][data-tie="${tieOf(service.name)}"]`);
    },
  );

  scenario("findings lead to their spans, and a search takes an id or key=value", async (viewer, page) => {
    await viewer.shows("flamelet-findings li", starting(`${failed.service}: ${failed.name} failed`));
    await page.getByRole("button", { name: /in a row \(N\+1\)/ }).click();
    await viewer.shows(".inspector h2", /SELECT products|GetDriver/);
    await page.fill(".search-box input", leaf.spanId.slice(0, 8));
    await viewer.shows(".search-box output", `1 hit, ${shareText(leaf.duration / duration)}`);
    await page.fill(".search-box input", "span.error=true");
    await viewer.shows(".search-box output", starting(count(spans.filter((span) => span.failed).length, "hit")));
  });
}

function smallTrace(traceId, spans) {
  const resourceSpans = spans.map(([service, spanId, start, end, more]) => ({
    resource: { attributes: [{ key: "service.name", value: { stringValue: service } }] },
    scopeSpans: [
      {
        spans: [
          { traceId, spanId, name: "<b>op</b>", startTimeUnixNano: start * 1e6, endTimeUnixNano: end * 1e6, ...more },
        ],
      },
    ],
  }));
  return `${JSON.stringify({ resourceSpans })}\n`;
}

test("skew is flagged and corrected by a switch, and a link leads to its trace", async (context) => {
  const viewer = await newViewer(context);
  const links = [{ traceId: "bb", spanId: "0c" }];
  await viewer.open(
    "skew.json",
    smallTrace("aa", [
      ["a", "0a", 200, 300, { links }],
      ["b", "0b", 100, 150, { parentSpanId: "0a" }],
    ]) + smallTrace("bb", [["c", "0c", 1, 2]]),
  );
  await viewer.shows("flamelet-findings li", /^Clock skew: b: <b>op<\/b> starts 100 ms before its parent/);
  await viewer.draws(0, [0.5, 1]);
  await viewer.page.getByRole("switch", { name: "Correct clock skew" }).click();
  await viewer.shows(".trace-bar .facts", /Duration 100 ms/);
  await viewer.draws(1, [0.25, 0.75]);
  await viewer.click(0.5, 0);
  await viewer.press("Follow");
  await viewer.shows(".trace-bar .facts", /^Trace bb /);
  await viewer.hasState("selection", { frame: ["0c"] });
});

test("the last row of a waterfall can be scrolled to, though they are too many for one element's height", async (context) => {
  const viewer = await newViewer(context);
  await viewer.page.evaluate(() => {
    const span = (index) =>
      `{"traceId":"1","spanId":"${index + 1}","name":"s${index}","startTimeUnixNano":${index + 1},"endTimeUnixNano":${index + 2}}`;
    const text = `{"scopeSpans":[{"spans":[${Array.from({ length: 400_000 }, (_, index) => span(index))}]}]}`;
    document.querySelector("flamelet-viewer").src = text;
  });
  await viewer.press("Waterfall");
  await viewer.hasRows(400_000);
  const scroller = viewer.page.locator("flamelet-waterfall .scroller");
  await scroller.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await eventually(async () => {
    const [row, all] = [
      await viewer.page.locator('[aria-rowindex="400001"]').boundingBox(),
      await scroller.boundingBox(),
    ];
    assertNear(row.y + row.height, all.y + all.height, 3);
  });
});
