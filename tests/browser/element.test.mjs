import assert from "node:assert/strict";
import { copyFileSync, cpSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { serve } from "../../scripts/lib/server.mjs";
import { cpuProfile, recording, traces } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

const scratch = scratchFolder();
cpSync(join(root, "dist"), scratch(), { recursive: true });
for (const [name, path] of Object.entries({
  "new.pb.gz": cpuProfile,
  "base.pb.gz": recording("before"),
  "spans.gz": traces,
}))
  copyFileSync(path, scratch(name));
const server = await serve(scratch(), 0);
after(() => server.close());

let pages = 0;
function pageWith(context, html, options) {
  writeFileSync(scratch(`${++pages}.html`), `<!doctype html><link rel="icon" href="data:,">${html}`);
  return newViewer(context, { url: `${server.url}${pages}.html`, status: null, ...options });
}
const MODULE = '<script type="module" src="lib/index.js"></script>';

test("src takes a File, a Blob, bytes, text and a stream, and events tell what happens", async (context) => {
  const viewer = await pageWith(context, `${MODULE}<flamelet-viewer></flamelet-viewer>`, { status: "empty" });
  const { page } = viewer;
  const loaded = await page.evaluate(async () => {
    const element = document.querySelector("flamelet-viewer");
    window.events = [];
    for (const type of ["progress", "statechange", "select", "error"])
      element.addEventListener(type, ({ detail }) => window.events.push({ type, detail }));
    const text = "main;work 3\nmain;rest 1\n";
    const names = [];
    for (const src of [
      new File([text], "f"),
      new Blob([text]),
      new TextEncoder().encode(text),
      text,
      new Blob([text]).stream(),
      { name: "n", data: text },
    ]) {
      element.src = src;
      names.push(
        await new Promise((resolve) =>
          element.addEventListener("load", ({ detail }) => resolve(detail.name), { once: true }),
        ),
      );
    }
    return names;
  });
  assert.deepEqual(loaded, ["f", "data", "data", "data", "stream", "n"]);
  await viewer.click(0.3, 2);
  await viewer.shows(".inspector h2", "work");
  await page.evaluate(() => document.querySelector("flamelet-viewer").setAttribute("src", "data:,not a profile"));
  await viewer.hasStatus("error");
  const events = await page.evaluate(() => window.events);
  const last = (type) => events.findLast((event) => event.type === type).detail;
  assert.deepEqual(last("select"), { selection: { frame: ["main", "work"] }, name: "work" });
  assert.deepEqual(last("statechange"), await viewer.state());
  assert.deepEqual(
    [last("error").code, events.some(({ type, detail }) => type === "progress" && detail.fraction === 1)],
    ["bad-input", true],
  );
  await viewer.draws(2, [0, 0.75]);
});

test("state, src and base may be set in any order, and the state that is handed out cannot be changed", async (context) => {
  const viewer = await pageWith(context, `${MODULE}<flamelet-viewer></flamelet-viewer>`, { status: "empty" });
  const seen = await viewer.page.evaluate(async () => {
    const element = document.querySelector("flamelet-viewer");
    const after = (change) =>
      new Promise((resolve, reject) => {
        element.addEventListener("load", () => resolve(element.state), { once: true });
        element.addEventListener("error", ({ detail }) => reject(detail.message), { once: true });
        Object.assign(element, change);
      });
    const spans = await after({ state: { ...element.state, search: "sql" }, src: "spans.gz" });
    const profile = await after({ state: { metric: "samples", search: "lock" }, src: await fetch("new.pb.gz") });
    const diff = await after({ base: "base.pb.gz" });
    return [
      spans.view,
      spans.search,
      profile.metric,
      diff.search,
      diff.compare.base.files,
      Object.isFrozen(diff.transforms),
    ];
  });
  assert.deepEqual(seen, ["time", "sql", "samples", "lock", ["base.pb.gz"], true]);
});

test("several on a page keep apart, one may be the graph alone, and each has its own theme", async (context) => {
  const { page } = await pageWith(
    context,
    `${MODULE}<flamelet-viewer id="diff" src="new.pb.gz" base="base.pb.gz" style="--flamelet-background: rgb(1, 2, 3)"></flamelet-viewer>
     <flamelet-viewer id="bare" src="spans.gz" graph-only></flamelet-viewer>`,
  );
  for (const id of ["diff", "bare"]) await page.waitForSelector(`#${id}[status=ready]`);
  await page.fill("#diff .search-box input", "lock");
  await page.dblclick("#bare canvas.main", { position: { x: 300, y: 130 } });
  const stateOf = (id) =>
    page.$eval(`#${id}`, ({ state: { search, zoom, compare } }) => [search, zoom !== null, compare !== null]);
  await eventually(async () =>
    assert.deepEqual(
      [await stateOf("diff"), await stateOf("bare")],
      [
        ["lock", false, true],
        ["", true, false],
      ],
    ),
  );
  assert.equal(await page.locator("#bare button:visible, #bare aside").count(), 0);
  const backgrounds = await page
    .locator(".frame")
    .evaluateAll((frames) => frames.map((frame) => getComputedStyle(frame).backgroundColor));
  assert.deepEqual(backgrounds, ["rgb(1, 2, 3)", "rgb(255, 255, 255)"]);
  assert.equal(new URL(page.url()).hash, "");
});

test("removing one ends its worker, and putting it back brings back its view", async (context) => {
  const viewer = await pageWith(context, `${MODULE}<flamelet-viewer src="new.pb.gz"></flamelet-viewer>`, {
    status: "ready",
  });
  const { page } = viewer;
  await page.fill(".search-box input", "mutexLock");
  await viewer.shows(".search-box output", /36\.4%/);
  await eventually(() => assert.equal(page.workers().length, 1));
  const element = await page.$("flamelet-viewer");
  await element.evaluate((removed) => removed.remove());
  await eventually(() => assert.equal(page.workers().length, 0));
  await element.evaluate((removed) => document.body.append(removed));
  await page.fill(".search-box input", "asyncPreempt");
  await viewer.shows(".search-box output", /19\.3%/);
});

test("a second load overtakes the first, which is let go of", async (context) => {
  const viewer = await pageWith(context, `${MODULE}<flamelet-viewer></flamelet-viewer>`, { status: "empty" });
  const seen = await viewer.page.evaluate(async () => {
    const element = document.querySelector("flamelet-viewer");
    const seen = [];
    for (const type of ["load", "error"])
      element.addEventListener(type, ({ detail }) => seen.push(detail.name ?? detail.message));
    const cancelled = new Promise((cancel) => {
      const pull = async (stream) => {
        await new Promise((resolve) => setTimeout(resolve, 20));
        stream.enqueue(new TextEncoder().encode("endless 1\n"));
      };
      element.src = new ReadableStream({ pull, cancel });
    });
    await new Promise((resolve) => element.addEventListener("progress", resolve));
    element.src = "new.pb.gz";
    await Promise.all([cancelled, new Promise((resolve) => element.addEventListener("load", resolve))]);
    return seen;
  });
  assert.deepEqual(seen, ["new.pb.gz"]);
  await eventually(() => assert.equal(viewer.page.workers().length, 1));
});

test("the second entry works under a CSP with nothing inline and no blob, and so does the headless API", async (context) => {
  const policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'; img-src data:";
  const html = `<meta http-equiv="Content-Security-Policy" content="${policy}"><script type="module" src="lib/split.js"></script><flamelet-viewer src="spans.gz"></flamelet-viewer>`;
  const viewer = await pageWith(context, html, { status: "ready" });
  await viewer.press("Waterfall");
  await eventually(async () => assert.ok((await viewer.page.locator(".bar").first().boundingBox()).width > 300));
  const answers = await viewer.page.evaluate(async () => {
    const dataset = await (await import("./lib/split.js")).open("new.pb.gz", { base: "base.pb.gz" });
    const answers = [(await dataset.diff()).regressions[0].name, (await dataset.report()).slice(0, 15)];
    dataset.dispose();
    return answers;
  });
  assert.deepEqual(answers, ["main.mutexLock", "<!doctype html>"]);
  await eventually(() => assert.equal(viewer.page.workers().length, 1));
});

test("the page opens #src and #base, and drops them from its address once another file is open", async (context) => {
  const viewer = await newViewer(context, {
    url: `${server.url}page/#src=../new.pb.gz&base=../base.pb.gz`,
    allowed: server.url,
    status: "ready",
  });
  await viewer.shows("flamelet-findings li", /^main.mutexLock is new code/);
  await viewer.page.fill(".search-box input", "lock");
  await eventually(() => assert.match(viewer.page.url(), /src=.*lock/));
  await viewer.page.reload();
  await viewer.hasState("search", "lock");
  await viewer.open(traces);
  await eventually(() => assert.doesNotMatch(viewer.page.url(), /src=/));
});

test("a server that CORS keeps the page from is named as the cause, and only ever gets a GET", async (context) => {
  const methods = [];
  const other = createServer(({ method, url }, response) => {
    methods.push(method);
    response.writeHead(200, url === "/open" ? { "access-control-allow-origin": "*" } : {}).end("a;b 1\n");
  });
  await new Promise((resolve) => other.listen(0, "127.0.0.1", resolve));
  context.after(() => other.close().closeAllConnections());
  const origin = `http://127.0.0.1:${other.address().port}`;
  const url = `${server.url}page/#src=${origin}/closed`;
  const viewer = await newViewer(context, {
    url,
    allowed: "http://127.0.0.1:",
    expectedErrors: /CORS|ERR_FAILED/,
    status: "error",
  });
  await viewer.shows(".fault", /closed could not be fetched.*CORS.*Access-Control-Allow-Origin/);
  await viewer.page.goto(url.replace("closed", "open"));
  await viewer.shows(".file", "open");
  assert.deepEqual(methods, ["GET", "GET"]);
});

test("a state that is set before the element is defined applies, and the property goes on working", async (context) => {
  const early = `<script>document.querySelector("flamelet-viewer").state = { search: "lock" }</script>`;
  const viewer = await pageWith(context, `<flamelet-viewer src="new.pb.gz"></flamelet-viewer>${early}${MODULE}`, {
    status: "ready",
  });
  await viewer.shows(".search-box output", /hits?, /);
  await viewer.setState({ view: "table" });
  await viewer.shows('[aria-label=View] [aria-pressed="true"]', "Table");
  await viewer.hasState("search", "lock");
});

test("a bad state is an error until the next good one, and never reaches the screen", async (context) => {
  const viewer = await pageWith(context, `${MODULE}<flamelet-viewer src="new.pb.gz"></flamelet-viewer>`, {
    status: "ready",
  });
  const good = await viewer.state();
  const mends = [
    () => viewer.setState({}),
    () => viewer.setState({ inverted: true }),
    () => viewer.page.locator(".frame").press("i"),
  ];
  for (const [index, bad] of [{ view: "pie" }, { zoom: 5 }, { transforms: [7] }].entries()) {
    await viewer.setState(bad);
    await viewer.hasStatus("error");
    await mends[index]();
    await viewer.hasStatus("ready");
  }
  assert.deepEqual(await viewer.state(), good);
});

test("a source may come from another frame", async (context) => {
  const html = `${MODULE}<flamelet-viewer></flamelet-viewer><iframe></iframe>`;
  const { page } = await pageWith(context, html, { status: "empty" });
  const outcomes = await page.evaluate(async () => {
    const element = document.querySelector("flamelet-viewer");
    const other = document.querySelector("iframe").contentWindow;
    const text = "main;work 3\n";
    const outcomes = [];
    for (const src of [
      new other.File([text], "theirs.folded"),
      new other.Blob([text]),
      new other.Response(text),
      new other.Blob([text]).stream(),
      await new other.Blob([text]).arrayBuffer(),
      new other.URL("new.pb.gz", location.href),
    ]) {
      const settled = new Promise((resolve) => {
        element.addEventListener("load", ({ detail }) => resolve(detail.name), { once: true });
        element.addEventListener("error", ({ detail }) => resolve(detail.message), { once: true });
      });
      element.src = src;
      outcomes.push(await settled);
    }
    return outcomes;
  });
  assert.deepEqual(outcomes, ["theirs.folded", "data", "data", "stream", "data", "new.pb.gz"]);
});

test("an element that is moved into another document keeps its styles, also in panels that it makes there", async (context) => {
  const viewer = await pageWith(
    context,
    `${MODULE}<flamelet-viewer src="new.pb.gz"></flamelet-viewer><iframe width="1200" height="700"></iframe>`,
    { status: "ready" },
  );
  await viewer.page.evaluate(() => frames[0].document.body.append(document.querySelector("flamelet-viewer")));
  const frame = viewer.page.frameLocator("iframe");
  const displayOf = (selector) =>
    frame
      .locator(selector)
      .first()
      .evaluate((one) => getComputedStyle(one).display);
  assert.equal(await displayOf(".toolbar"), "flex");
  await frame.getByRole("button", { name: "Table" }).click();
  assert.equal(await displayOf(".centre flamelet-table .body .row"), "grid");
  await frame.getByLabel("Search", { exact: true }).pressSequentially("mutexLock");
  await frame.locator(".search-box output").getByText("36.4%").waitFor();
});

test("the same src is read again after a failure or a close, and closing is an event", async (context) => {
  const viewer = await pageWith(context, `${MODULE}<flamelet-viewer src="late.pb.gz"></flamelet-viewer>`, {
    status: "error",
    expectedErrors: /404/,
  });
  const element = viewer.page.locator("flamelet-viewer");
  await element.evaluate((one) => {
    window.events = [];
    for (const type of ["load", "close"])
      one.addEventListener(type, ({ detail }) => window.events.push(`${type} ${detail.name}`));
  });
  copyFileSync(cpuProfile, scratch("late.pb.gz"));
  await element.evaluate((one) => one.setAttribute("src", "late.pb.gz"));
  await viewer.hasStatus("ready");
  await viewer.press("Dark theme");
  await viewer.press("Close this file");
  await viewer.hasStatus("empty");
  for (const _ of [1, 2]) {
    await element.evaluate((one) => Object.assign(one, { src: "late.pb.gz" }));
    await viewer.hasStatus("ready");
  }
  await viewer.open("dropped", "main;one 1\n");
  await element.evaluate((one) => Object.assign(one, { src: "late.pb.gz" }));
  await viewer.shows(".file", "late.pb.gz");
  await viewer.hasStatus("ready");
  await element.evaluate((one) => Object.assign(one, { src: null }));
  await viewer.hasStatus("empty");
  assert.deepEqual(await viewer.page.evaluate(() => window.events), [
    "load late.pb.gz",
    "close late.pb.gz",
    "load late.pb.gz",
    "load dropped",
    "load late.pb.gz",
    "close late.pb.gz",
  ]);
  assert.deepEqual(await viewer.page.evaluate(async () => [localStorage.length, await indexedDB.databases()]), [0, []]);
});

test("a host that sets its sources again on every error does not make a loop", async (context) => {
  const viewer = await pageWith(context, `${MODULE}<flamelet-viewer></flamelet-viewer>`, { status: "empty" });
  const errors = await viewer.page.locator("flamelet-viewer").evaluate(async (element) => {
    const file = new File(["<html>"], "bad");
    let count = 0;
    element.addEventListener("error", () => Object.assign(element, { src: [file], id: ++count }));
    element.src = [file];
    while (count < 2) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve, 700));
    return count;
  });
  assert.equal(errors, 2);
});

test("with sync-url, Back to the view of a file that the host has replaced says so", async (context) => {
  const viewer = await pageWith(context, `${MODULE}<flamelet-viewer sync-url src="new.pb.gz"></flamelet-viewer>`, {
    status: "ready",
  });
  await viewer.press("Table");
  await viewer.page.locator("flamelet-viewer").evaluate((one) => Object.assign(one, { src: "base.pb.gz" }));
  await viewer.shows(".file", "base.pb.gz");
  await viewer.page.goBack();
  await viewer.shows(".toast", /view of new\.pb\.gz, which is no longer open/);
});
