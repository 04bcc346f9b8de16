import assert from "node:assert/strict";
import { test } from "node:test";
import { slowerTraces, traces } from "../support/files.mjs";
import { timeText, tracesIn } from "../support/spans.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

const all = tracesIn(traces);
const spans = all.flatMap((trace) => trace.spans).sort((a, b) => a.duration - b.duration);

async function openAll(context) {
  const viewer = await newViewer(context);
  await viewer.open(traces);
  await viewer.press("All 200 traces");
  await viewer.hasRows(200);
  return viewer;
}

test("the list of traces is sorted, filtered and brushed, and opens a trace", async (context) => {
  const viewer = await openAll(context);
  const { page } = viewer;
  await viewer.shows('[aria-rowindex="2"] .detail', all[0].id);
  await viewer.press(/^Duration/);
  await viewer.shows('[aria-rowindex="2"] .detail', all.at(-1).id);
  await viewer.press("Spans");
  await viewer.shows(
    '[aria-rowindex="2"] .figure:nth-child(3)',
    String(Math.max(...all.map((trace) => trace.spans.length))),
  );

  const centreOf = async (title) => {
    const { x, y, width } = await page.locator(`.bar[title^="${title}"]`).boundingBox();
    return [x + width / 2, y + 30];
  };
  await viewer.drag(await centreOf("110 ms to"), await centreOf("90 ms to"));
  await viewer.hasState("selector", "trace.duration>=90ms, trace.duration<120ms");
  await viewer.hasRows(all.filter(({ duration }) => duration >= 90e6 && duration < 120e6).length);
  await viewer.press("Clear the range");
  await viewer.hasRows(200);

  await page.getByLabel("Filter", { exact: true }).fill('span.error="true"');
  await page.keyboard.press("Enter");
  await viewer.shows("flamelet-trace-list .note", "10 of 200 traces");
  const id = await page.innerText('[aria-rowindex="2"] .detail');
  await page.click('[aria-rowindex="2"] .label');
  await viewer.shows(".trace-bar .facts", new RegExp(`^Trace ${id} .* Errors 1$`));
});

test("services lead to their operations, to the slowest spans, and to one of those in its trace", async (context) => {
  const viewer = await openAll(context);
  const requests = spans.filter(({ name, service }) => name === "GetCart" && service === "cart");
  const percentiles = [99, 179, 197].map((rank) => timeText(requests[rank].duration)).join(" ");
  await viewer.press("Services");
  await viewer.shows('[role=row]:has([title="cart"])', new RegExp(`^cart ! 200 ${percentiles} 0% 10 `));
  await viewer.page.click('[title="cart"]');
  await viewer.shows('[role=row]:has([title="redis HGETALL"])', / 210 .* 4\.8% 10 /);
  await viewer.page.click('[title="redis HGETALL"]');
  await viewer.hasRows(210);
  const longest = spans.findLast(({ name }) => name === "redis HGETALL").duration;
  await viewer.shows('[aria-rowindex="2"] .figure', timeText(longest));
  await viewer.page.click('[aria-rowindex="2"]');
  await viewer.shows(".inspector h2", "redis HGETALL");
  const { trace, selection, view } = await viewer.state();
  const opened = spans.find(({ traceId, spanId }) => traceId === trace && spanId === selection.frame[0]);
  assert.deepEqual([view, opened.duration], ["time", longest]);
  await viewer.press("Undo");
  await viewer.shows(".crumbs", /All services.*cart.*redis HGETALL/);
});

test("the aggregated graph has the timeline's colours, splits by a label, and leads back to a trace", async (context) => {
  const viewer = await newViewer(context);
  const { page } = viewer;
  await viewer.open(traces);
  const [{ color }] = await viewer.boxesOn(0);
  await page.keyboard.press("1");
  await viewer.shows(".facts", /Traces 200/);
  await eventually(async () => assert.deepEqual((await viewer.boxesOn(1))[0].color, color));

  await viewer.press("Labels");
  await page.locator('section[aria-label="host.name"]').getByRole("button", { name: "Split by this" }).click();
  await viewer.shows(".chip", "split by host.name");
  await page.selectOption("[aria-label=Metric]", "errors");
  await viewer.shows('flamelet-table [aria-rowindex="2"]', /^10 10 .*redis HGETALL/);
  await page.click('flamelet-table [title^="cart: redis HGETALL [host.name=cart-0]"]');
  await viewer.shows(".inspector .measures", /^Total 10 100% Self 10 100%/);
  await viewer.press("Slowest");
  await viewer.shows(".inspector", /redis HGETALL cart error.* Duration 250 ms/);
});

test("the slowest requests are compared with the typical ones in one click", async (context) => {
  const viewer = await openAll(context);
  await viewer.press("Slowest against typical");
  await viewer.shows(
    "flamelet-findings li",
    /^cart: redis HGETALL adds more to the critical path: \+25\d ms a request/,
  );
  await viewer.shows('[data-kind="background"]', /^Background work is left out.*email: smtp.send/);
  await viewer.shows(".scale", /in 100 traces, new .* in 10 traces/);
});

test("two traces of the list are compared", async (context) => {
  const viewer = await openAll(context);
  await viewer.page.click('[aria-rowindex="14"] .choice');
  await viewer.page.click('[aria-rowindex="2"] .choice');
  await viewer.shows(
    ".scale",
    `base ${timeText(all[12].duration)} in 1 trace, new ${timeText(all[0].duration)} in 1 trace, scale rate ×1.00; figures are for one request`,
  );
  await viewer.shows("flamelet-findings li", /^cart: redis HGETALL is slower itself/);
});

test("two files of traces are compared", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(slowerTraces);
  await viewer.compareWith(traces);
  await viewer.shows("flamelet-findings li", /^payment: fraud.score is slower itself/);
  await viewer.press("Traces");
  await viewer.shows("flamelet-trace-list .note", "200 of 400 traces, on the new side of the comparison");
});
