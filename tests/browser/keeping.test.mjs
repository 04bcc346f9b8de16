// What the static page keeps in the browser, and its links.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { serve } from "../../scripts/lib/server.mjs";
import { flamelet } from "../support/command.mjs";
import { cpuProfile, recording, shopFolder, shopProfile, traces } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { assertNear, eventually, newViewer, openReport } from "../support/viewer.mjs";

const scratch = scratchFolder();
const server = await serve(join(root, "dist"), 0);
after(() => server.close());
const url = `${server.url}page/index.html`;

const served = (context, options) =>
  newViewer(context, { url, permissions: ["clipboard-read", "clipboard-write"], ...options });
const hasRecent = (viewer, names) =>
  eventually(async () => assert.deepEqual(await viewer.page.locator("#recent .name").allTextContents(), names));

async function reload(viewer, status = "ready") {
  await viewer.page.reload();
  await viewer.hasStatus(status);
}

/** The keys in the page's store. */
function storedKeys(viewer) {
  return viewer.page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("flamelet"));
    return done(database.transaction("recent-1").objectStore("recent-1").getAllKeys());
  });
}

for (const [where, open] of [
  ["a server", served],
  ["file://", newViewer],
]) {
  test(`from ${where}, a reload comes back to a comparison with its view, and the tab has its name`, async (context) => {
    const viewer = await open(context);
    await viewer.open(cpuProfile);
    await viewer.compareWith(recording("before"));
    const title = "rideshare-cpu-before.pb.gz vs rideshare-cpu.pb.gz";
    await hasRecent(viewer, [title, "rideshare-cpu.pb.gz"]);
    await viewer.setState({ search: "mutex", selector: 'region="eu-north"', view: "table" });
    await viewer.shows(".search-note", /^Search: base/);
    const figures = async () => (await viewer.page.innerText(".facts")).replace(/^Format\s+\w+/, "");
    const before = [await viewer.state(), await viewer.page.innerText(".scale"), await figures()];
    await reload(viewer);
    assert.deepEqual([await viewer.state(), await viewer.page.innerText(".scale"), await figures()], before);
    assert.equal(await viewer.page.title(), `${title} · Flamelet`);
    await viewer.press("End comparison");
    await viewer.shows(".file", "rideshare-cpu.pb.gz");
    await viewer.hasState("selector", 'region="eu-north"');
  });
}

test("after a reload, Back still goes through the views and to the file before, and undo does not go forward", async (context) => {
  const viewer = await served(context);
  await viewer.open("one.folded", "main;one 1\n");
  await hasRecent(viewer, ["one.folded"]);
  await viewer.open("two.folded", "main;two 2\n");
  await viewer.press("Table");
  await hasRecent(viewer, ["two.folded", "one.folded"]);
  await reload(viewer);
  await viewer.page.goBack();
  await viewer.hasState("view", "flame");
  await eventually(async () => assert.ok(await viewer.page.getByLabel("Undo").isDisabled()));
  await viewer.page.goBack();
  await viewer.shows(".file", "one.folded");
  await viewer.page.goForward();
  await viewer.shows(".file", "two.folded");

  // Forward comes while the file before is still being read.
  await viewer.whileBusyWith("open", async () => {
    await viewer.page.goBack();
    await viewer.hasStatus("loading");
    await viewer.page.goForward();
  });
  await viewer.hasStatus("ready");
  await viewer.shows(".file", "two.folded");
  assert.match(viewer.page.url(), /file=two/);
});

test("the view of a dead link, or of another file, is not applied to what is dropped", async (context) => {
  const view = encodeURIComponent('{"version":1,"view":"table"}');
  const viewer = await served(context, {
    url: `${url}#file=other.pb.gz&view=${view}`,
    allowed: server.url,
    expectedErrors: /404/,
  });
  await viewer.open("one.folded", "main;one 1\n");
  await viewer.shows(".toast", /view is of other\.pb\.gz/);
  await viewer.hasState("view", "flame");
  await viewer.page.goto(`${url}#src=/nope&view=${view}`);
  await viewer.hasStatus("error");
  await viewer.page.goBack();
  await viewer.hasStatus("ready");
  await viewer.open("two.folded", "main;two 1\n");
  await viewer.hasState("view", "flame");
});

test("a folder's source comes back with its profile", async (context) => {
  const viewer = await served(context);
  await viewer.open(shopProfile);
  await hasRecent(viewer, ["cpu.pb.gz"]);
  const [without] = await storedKeys(viewer);
  await viewer.dropPaths(shopFolder);
  await viewer.shows("flamelet-source [aria-current=true] code", /\S/);
  const line = await viewer.page.innerText("flamelet-source [aria-current=true] code");
  await eventually(async () => {
    const keys = await storedKeys(viewer);
    assert.ok(keys.length === 2 && !keys.includes(without));
  });
  await reload(viewer);
  await viewer.shows("flamelet-source [aria-current=true] code", line.replace(/\s+/g, " ").trim());
});

test("recent files are listed once each, open on their last view, and can be forgotten", async (context) => {
  const viewer = await served(context);
  await viewer.open(traces);
  await viewer.press("Waterfall");
  await hasRecent(viewer, ["checkout.otlp.json.gz"]);
  for (const _ of [1, 2]) await viewer.open("<b>.folded", "main;one 1\n");
  await hasRecent(viewer, ["<b>.folded", "checkout.otlp.json.gz"]);
  await viewer.page.goto("about:blank");
  await viewer.page.goto(url);
  await viewer.press(/^checkout\.otlp/);
  await viewer.hasStatus("ready");
  await viewer.hasState("view", "waterfall");

  await viewer.press("Close this file");
  await eventually(async () => assert.equal(await viewer.page.title(), "Flamelet"));
  await reload(viewer, "empty");
  await viewer.press("Forget <b>.folded");
  await hasRecent(viewer, ["checkout.otlp.json.gz"]);
  assert.equal((await storedKeys(viewer)).length, 2);
  await viewer.press("Forget all");
  await hasRecent(viewer, []);
  assert.deepEqual(await storedKeys(viewer), []);
});

test("only the latest ten are kept", async (context) => {
  const viewer = await served(context);
  const names = Array.from({ length: 11 }, (_, index) => `${index}.folded`);
  for (const [index, name] of names.entries()) {
    await viewer.open(name, `main;work ${index + 1}\n`);
    await hasRecent(
      viewer,
      names
        .slice(0, index + 1)
        .reverse()
        .slice(0, 10),
    );
  }
  assert.equal((await storedKeys(viewer)).length, 11);
});

test("with keeping turned off nothing is stored, and a reload says which file to drop", async (context) => {
  const viewer = await served(context);
  await viewer.open("first.folded", "main;one 1\n");
  await hasRecent(viewer, ["first.folded"]);
  await viewer.press("Close this file");
  await viewer.page.getByLabel(/^Keep recent files.*200 MB/).uncheck();
  await hasRecent(viewer, []);
  await viewer.open(cpuProfile);
  await viewer.press("Tree");
  await viewer.page.waitForTimeout(500);
  await reload(viewer, "empty");
  await viewer.shows("#wanted", /has not kept rideshare-cpu\.pb\.gz\. Drop it here/);
  assert.deepEqual(await storedKeys(viewer), []);
  await viewer.open(cpuProfile);
  await viewer.hasState("view", "tree");

  await viewer.press("Close this file");
  await viewer.page.getByLabel(/^Keep recent files/).check();
  await viewer.press("Bring it back");
  await hasRecent(viewer, ["rideshare-cpu.pb.gz"]);
});

test("a browser that refuses storage still shows files", async (context) => {
  const viewer = await served(context);
  await viewer.page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
    };
  });
  await reload(viewer, "empty");
  await viewer.open(cpuProfile);
  await viewer.shows(".toast", /will not come back after a reload\. The quota has been exceeded/);
  await viewer.hasStatus("ready");
});

// Never change this entry: it stands for what users have in their browsers.
test("version 1 of the store opens", async (context) => {
  const viewer = await served(context);
  await viewer.page.getByLabel(/^Keep recent/).waitFor();
  await viewer.page.evaluate(
    async (bytes) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const store = (await done(indexedDB.open("flamelet")))
        .transaction("recent-1", "readwrite")
        .objectStore("recent-1");
      store.put([{ name: "kept", data: Uint8Array.from(bytes) }], "a key");
      const view = { version: 1, view: "table", search: "matchH2" };
      await done(
        store.put(
          [{ key: "a key", ids: ["1-2"], name: "kept", bytes: bytes.length, usedAt: 1798700000000, view }],
          "list",
        ),
      );
      localStorage.setItem("flamelet-preferences", '{"theme":"dark","panelWidth":400}');
    },
    [...readFileSync(join(root, "tests/fixtures/kept-version-1.flamelet"))],
  );
  await reload(viewer, "empty");
  await viewer.press(/^kept/);
  await viewer.shows('.dark .centre [aria-rowindex="2"] .label', "internal/runtime/maps.ctrlGroup.matchH2");
  assertNear((await viewer.page.locator("aside").boundingBox()).width, 400, 2);
});

test("the theme and the panels' sizes are remembered", async (context) => {
  const viewer = await served(context);
  await viewer.open(cpuProfile);
  await hasRecent(viewer, ["rideshare-cpu.pb.gz"]);
  const box = (selector) => viewer.page.locator(selector).boundingBox();
  await viewer.press("Dark theme");
  await viewer.drag([(await box("aside")).x + 1, 400], [700, 400]);
  const details = await box(".inspector");
  await viewer.page.getByRole("separator", { name: "Height of the details" }).press("ArrowDown");
  await reload(viewer);
  await viewer.page.waitForSelector(".frame.dark");
  assertNear((await box("aside")).x, 700, 2);
  assertNear((await box(".inspector")).height, details.height + 24, 2);
  await viewer.page.getByRole("separator", { name: "Width of the side panel" }).dblclick();
  await eventually(async () => assertNear((await box("aside")).width, 330, 2));
});

test("a report stores nothing, and has no link to offer", async (context) => {
  flamelet(["report", cpuProfile, "-o", scratch("report.html")]);
  const viewer = await openReport(context, scratch("report.html"));
  await viewer.press("Dark theme");
  await viewer.page.getByRole("separator", { name: "Width of the side panel" }).press("ArrowLeft");
  await viewer.open("other.folded", "main;one 1\n");
  await eventually(async () => assert.equal(await viewer.page.title(), "other.folded"));
  await viewer.press("Share");
  assert.equal(await viewer.page.getByRole("button", { name: "Copy link" }).count(), 0);
  assert.deepEqual(
    await viewer.page.evaluate(async () => [localStorage.length, sessionStorage.length, await indexedDB.databases()]),
    [0, 0, []],
  );
});

test("Copy link holds a small comparison with its view, and a link that is cut says so", async (context) => {
  const viewer = await served(context);
  await viewer.open("after.folded", "main;parse 300\nmain;render 100\n");
  await viewer.compareWith({
    name: "before.folded",
    mimeType: "text/plain",
    buffer: Buffer.from("main;parse 100\nmain;render 100\n"),
  });
  await viewer.shows(".file", "before.folded vs after.folded");
  await viewer.setState({ search: "parse" });
  await viewer.press("Share");
  await viewer.press("Copy link");
  await viewer.shows("flamelet-share output", /^Copied/);
  const link = await viewer.page.evaluate(() => navigator.clipboard.readText());

  const other = await newViewer(context, { url: link, status: "ready" });
  await other.hasState("search", "parse");
  await other.shows(".scale", await viewer.page.innerText(".scale"));
  await other.press("Table");
  await reload(other);
  await other.hasState("view", "table");
  await other.open("next.folded", "main;one 1\n");
  await eventually(() => assert.doesNotMatch(other.page.url(), /data=/));

  const cut = await newViewer(context, { url: link.slice(0, -40), status: "error" });
  await cut.shows(".fault", /link is cut short/);
});

test("for a larger file, Copy link offers the report", async (context) => {
  const viewer = await served(context);
  await viewer.open(traces);
  await viewer.press("Share");
  await viewer.press("Copy link");
  await viewer.shows("flamelet-share output", /too large for a link, which holds 32 KB/);
  await openReport(context, await viewer.download("Save a report instead", scratch("instead.html")));
});

test("the address of a view, opened in another browser, says which file to drop", async (context) => {
  const viewer = await served(context);
  await viewer.open(cpuProfile);
  await viewer.setState({ search: "mutex" });
  await eventually(() => assert.match(viewer.page.url(), /mutex/));
  const other = await newViewer(context, { url: viewer.page.url() });
  await other.shows("#wanted", /rideshare-cpu\.pb\.gz/);
  await other.open(cpuProfile);
  await other.hasState("search", "mutex");
});
