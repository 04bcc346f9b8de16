// A real file of each kind is dropped, hovered, zoomed and searched.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { cpuProfile, foldedStacks, traces } from "../support/files.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

const percent = (share) => `${(share * 100).toFixed(1)}%`;

function lightsUp(viewer, row, expected) {
  return eventually(async () => {
    const boxes = await viewer.boxesOn(row);
    assert.deepEqual(
      boxes.slice(0, expected.length).map((box) => box.isColorful),
      expected,
    );
  });
}

// The figures are those of `go tool pprof -top`.
test("a pprof profile", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  await viewer.shows(
    ".facts",
    /Recorded 2026-12-25 03:49:07 UTC Duration 15.7 s Samples 1,205 Period 10 ms Build id b5da849e/,
  );
  await viewer.draws(0, [0, 1]);
  await viewer.draws(4, [0, 914 / 1205]);
  await viewer.draws(7, [0, 439 / 1205]);

  await viewer.hover(0.2, 7);
  await viewer.shows(".tooltip", /^main.mutexLock rideshare\/main.go:\d+ Total 4.39 s 36.4% Self 2.82 s 23.4%/);

  await viewer.click(0.2, 6, 2);
  await viewer.shows(".crumbs [aria-current=true]", /checkDriverAvailability$/);
  await viewer.draws(6, [0, 1]);
  await viewer.draws(7, [0, 439 / 542]);

  await viewer.page.keyboard.press("0");
  await viewer.draws(7, [0, 439 / 1205]);
  await viewer.page.keyboard.press("/");
  await viewer.page.keyboard.type("MUTEXlock");
  await viewer.shows("output", "1 hit, 36.4%");
  await lightsUp(viewer, 7, [true, false, false]);
  await lightsUp(viewer, 4, [false]);
});

test("folded stacks", async (context) => {
  const lines = readFileSync(foldedStacks, "utf8").trim().split("\n");
  const samples = lines.map((line) => ({
    stack: line.slice(0, line.lastIndexOf(" ")).split(";"),
    weight: Number(line.split(" ").at(-1)),
  }));
  const weigh = (has) => samples.reduce((sum, { stack, weight }) => sum + (has(stack) ? weight : 0), 0);
  const all = weigh(() => true);
  const car = weigh((stack) => stack[6] === "main.orderCar");
  const nearest = weigh((stack) => stack[6] === "main.orderCar" && stack[7] === "main.findNearestVehicle");

  const viewer = await newViewer(context, { deviceScaleFactor: 2 });
  await viewer.open(foldedStacks);
  await viewer.draws(7, [0, car / all]);
  assert.equal(await viewer.canvas.evaluate((canvas) => canvas.width / canvas.clientWidth), 2);

  await viewer.hover(0.1, 7);
  await viewer.shows(".tooltip", new RegExp(`^main.orderCar Total ${car} ${percent(car / all)} Self 0 0%`));

  await viewer.click(0.1, 7, 2);
  await viewer.draws(7, [0, 1]);
  await viewer.draws(8, [0, nearest / car]);

  // The function recurs, so its hits nest.
  const isHit = (name) => name === "sort.pdqsort_func";
  const paths = samples.flatMap(({ stack }) =>
    stack.flatMap((name, depth) => (isHit(name) ? [stack.slice(0, depth + 1).join()] : [])),
  );
  await viewer.page.fill(".search-box input", "/^sort\\.pdq/");
  await viewer.shows("output", `${new Set(paths).size} hits, ${percent(weigh((stack) => stack.some(isHit)) / all)}`);
  await lightsUp(viewer, 8, [false]);
  await eventually(async () => assert.ok((await viewer.boxesOn(10)).some((box) => box.isColorful)));
});

test("OTLP traces", async (context) => {
  const spans = JSON.parse(gunzipSync(readFileSync(traces)))
    .resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans))
    .filter((span) => span.traceId === "1022fdd0d0095a895dca9f34f59f42fe");
  const origin = BigInt(spans.find((span) => !span.parentSpanId).startTimeUnixNano);
  const timesOf = (span) => [span.startTimeUnixNano, span.endTimeUnixNano].map((time) => Number(BigInt(time) - origin));
  const duration = Math.max(...spans.flatMap(timesOf));
  const extentOf = (span) => timesOf(span).map((time) => time / duration);
  const failed = spans.find((span) => span.status.code === 2);
  const [from, to] = extentOf(failed);

  const viewer = await newViewer(context);
  await viewer.open(traces);
  await viewer.shows(".trace-bar", /Trace 1022fdd0\w+ .* Duration 356 ms Spans 20 Errors 1/);
  await viewer.draws(0, extentOf(spans.find((span) => !span.parentSpanId)));
  // GetProducts runs beside GetCart, so it is drawn below all of GetCart's subtree.
  await viewer.draws(6, extentOf(spans.find((span) => span.name === "GetProducts" && span.kind === 3)));

  await viewer.hover(0.4, 5);
  await viewer.shows(".tooltip", new RegExp(`^redis HGETALL cart error ?client Duration 250 ms ${percent(to - from)}`));
  const [red, green] = (await viewer.boxesOn(5, 17))[0].color;
  assert.ok(red > 2 * green, "a failed span is underlined in red");

  await viewer.click(0.4, 5, 2);
  await viewer.shows(".inspector", /db.system.name redis .*Event: exception at 255 ms exception.type TimeoutError/);
  await viewer.hasState("zoom", { frame: [failed.spanId] });
  await viewer.draws(0, [0, 1]);

  await viewer.page.keyboard.press("0");
  await viewer.page.fill(".search-box input", "redis");
  const redis = spans.filter((span) => span.name.startsWith("redis")).map(extentOf);
  await viewer.shows("output", `2 hits, ${percent(redis.reduce((sum, [start, end]) => sum + end - start, 0))}`);
  await lightsUp(viewer, 4, [false]);
  await lightsUp(viewer, 5, [true]);
});
