import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchFirefox } from "../../scripts/lib/browser.mjs";
import { root } from "../../scripts/lib/process.mjs";
import { flamelet, json } from "../support/command.mjs";
import { cpuProfile, foldedStacks, recording, timedOutTrace } from "../support/files.mjs";
import { hostileNames, hostileStacks, scratchFolder } from "../support/scratch.mjs";
import { eventually, newViewer, openReport } from "../support/viewer.mjs";

const scratch = scratchFolder();

function reportOf(name, args, input) {
  const { status, stderr } = flamelet(["report", ...args, "-o", scratch(name)], input);
  assert.equal(status, 0, stderr);
  return scratch(name);
}

const saved = (viewer, button, name) => viewer.download(button, scratch(name));

const cpuReport = reportOf("cpu.html", [cpuProfile, "--title", "Slow cars", "--note", "See the lock."]);

test("the command's report is zoomed and searched from file:// in Chromium, and its policy forbids any request", async (context) => {
  const viewer = await openReport(context, cpuReport);
  await viewer.shows(".cover", "Slow cars See the lock.");
  await viewer.click(0.05, 6, 2);
  await viewer.draws(6, [0, 1]);
  await viewer.page.fill(".search-box input", "/mutexL.ck$/");
  await viewer.shows(".search-box output", /hits?, 36\.4%$/);
  const policy = await viewer.page.getAttribute("[http-equiv=Content-Security-Policy]", "content");
  assert.match(policy, /^default-src 'none'; /);
  assert.deepEqual(
    new Set(
      policy
        .replace(/'[^']*'|[\w-]+-(src|uri|action)|;/g, " ")
        .trim()
        .split(/\s+/),
    ),
    new Set(["blob:", "data:"]),
  );
});

test("and in Firefox", async (context) => {
  const browser = await launchFirefox();
  context.after(() => browser.close());
  const page = await browser.newPage();
  const [url, faults] = [pathToFileURL(cpuReport).href, []];
  page.on(
    "request",
    (request) => request.url() === url || /^(blob|data):/.test(request.url()) || faults.push(request.url()),
  );
  page.on("pageerror", (fault) => faults.push(fault.message));
  await page.setViewport({ width: 1280, height: 800 });
  await page.evaluateOnNewDocument(() =>
    addEventListener("securitypolicyviolation", (event) => reportError(new Error(event.violatedDirective))),
  );
  await page.goto(url);
  await page.waitForSelector("flamelet-viewer[status=ready]");
  const textOf = (selector) => page.$eval(`flamelet-viewer >>> ${selector}`, (element) => element.textContent.trim());
  const { x, y, width } = await (await page.$("flamelet-viewer >>> canvas.main")).boundingBox();
  await page.mouse.click(x + 0.05 * width, y + 130, { count: 2 });
  await eventually(async () =>
    assert.equal(await page.$eval("flamelet-viewer", ({ state }) => state.zoom?.frame.length), 6),
  );
  await page.keyboard.press("/");
  await page.keyboard.type("mutexLock");
  await eventually(async () => assert.match(await textOf(".search-box output"), /hits?, 36\.4%$/));
  assert.deepEqual(faults, []);
});

test("Share saves the view as it was left, and that report can make a further one", async (context) => {
  const viewer = await newViewer(context);
  await viewer.page.evaluate(
    (files) => {
      const [base, src] = files.map((bytes, index) => ({ name: `${index}.pb.gz`, data: Uint8Array.from(bytes) }));
      Object.assign(document.querySelector("flamelet-viewer"), {
        base,
        src,
        state: { selector: 'vehicle="car"', search: "lock", zoom: { from: 0, to: 0.5 } },
      });
    },
    [recording("before"), cpuProfile].map((path) => [...readFileSync(path)]),
  );
  await viewer.hasStatus("ready");
  const [state, scale] = [await viewer.state(), await viewer.page.innerText(".scale")];
  assert.deepEqual([state.search, state.compare.base.files], ["lock", ["0.pb.gz"]]);
  await viewer.press("Share");
  await viewer.page.getByLabel("Title").fill("After the deploy");
  const first = await openReport(context, await saved(viewer, "Save the report", "first.html"));
  assert.deepEqual(await first.state(), state);
  await first.shows(".scale", scale);

  await first.page.keyboard.press("Control+s");
  await first.shows("flamelet-share ul", /All labels and their values/);
  await first.page.getByLabel("Leave out span attributes").check();
  await first.shows("flamelet-share ul", /Numbered stand-ins/);
  const second = await openReport(context, await saved(first, "Save the report", "second.html"));
  await second.shows(".scale", scale);
  assert.equal(await second.page.title(), "After the deploy");
  assert.match((await second.state()).selector, /^vehicle=~"value\d+"$/);
  await second.press("End comparison");
  await second.shows(".facts", /Samples \d+/);
  assert.match((await second.state()).selector, /, file=~"recording2"$/);
});

test("names stay text in a report, with scripts and without, and on the page that it is dropped on", async (context) => {
  const path = reportOf("hostile.html", ["-", "--title", hostileNames[0], "--note", hostileNames[1]], hostileStacks);
  const isSound = async ({ page }) =>
    assert.deepEqual(await page.evaluate(() => [window.pwned, document.images.length]), [undefined, 0]);
  const live = await openReport(context, path);
  await live.shows(".cover", `${hostileNames[0]} ${hostileNames[1]}`);
  await live.hover(0.3, 2);
  await live.shows(".tooltip h2", hostileNames[1]);
  await isSound(live);

  const still = await openReport(context, path, { javaScriptEnabled: false, status: null });
  assert.deepEqual((await still.page.locator("td:last-child").allInnerTexts()).slice(0, 4), hostileNames.slice(0, 4));
  assert.ok((await still.page.locator("svg g rect").first().boundingBox()).width > 1000);
  assert.equal(await still.page.locator("img, main script").count(), 0);

  writeFileSync(path, readFileSync(path, "utf8").replace("<body>", "<body><script>window.pwned=1</script>"));
  const page = await newViewer(context);
  await page.open(path);
  await page.press("Table");
  await page.shows(".centre flamelet-table .label", hostileNames[0]);
  await isSound(page);
});

test("the exports are of what is filtered, or of the whole", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("names.folded", hostileStacks);
  await viewer.click(0.1, 2);
  await viewer.shows(".inspector h2", hostileNames[0]);
  await viewer.page.keyboard.press("Delete");
  await viewer.press("Share");
  assert.equal(json(["top", await saved(viewer, "pprof", "part.pb.gz")]).total, 30);
  await viewer.page.getByLabel("As it is filtered").uncheck();
  assert.equal(readFileSync(await saved(viewer, "Folded", "whole.folded"), "utf8"), hostileStacks);
  assert.match(readFileSync(await saved(viewer, "CSV", "whole.csv"), "utf8"), /"main","",0,40,"own",0\r\n/);
  const png = readFileSync(await saved(viewer, "PNG", "whole.png"));
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 2400]);

  const url = pathToFileURL(await saved(viewer, "SVG", "whole.svg")).href;
  const svg = await newViewer(context, { url, allowed: url, status: null });
  assert.ok((await svg.page.locator("g > title").allTextContents()).includes(`${hostileNames[0]} (10, 25.0%)`));
  assert.equal(await svg.page.locator("script, img, parsererror").count(), 0);
});

test("speedscope opens the export", async (context) => {
  flamelet(["convert", foldedStacks, "--to", "speedscope", "-o", scratch("perf.speedscope.json")]);
  const url = pathToFileURL(join(root, "node_modules/speedscope/dist/release/index.html")).href;
  const { page } = await newViewer(context, { url, status: null });
  await page.setInputFiles("input[type=file]", scratch("perf.speedscope.json"));
  await page.getByText("Sandwich").click();
  const [{ name, self }] = json(["top", foldedStacks, "--by", "raw"]).functions;
  await eventually(async () =>
    assert.match(
      await page.locator("tr", { has: page.getByText(name, { exact: true }) }).innerText(),
      new RegExp(`\\)\\s+${self} \\(`),
    ),
  );
});

test("a version 1 snapshot opens on its view, with its spans' details", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(join(root, "tests/fixtures/version-1/traces.flamelet"));
  await viewer.shows(".cover", "A timeout See redis.");
  await viewer.shows(".search-box output", /^2 hits/);
  await viewer.click(0.4, 5);
  const original = await newViewer(context);
  await original.open(timedOutTrace);
  await original.click(0.4, 5);
  await original.shows(".inspector", /exception.stacktrace/);
  await viewer.shows(".inspector", (await original.page.innerText(".inspector")).replace(/\s+/g, " ").trim());
});

for (const sandbox of ["", 'sandbox="allow-scripts"']) {
  test(`a report works in a srcdoc frame, as in a notebook, and leaves the page's history alone ${sandbox}`, async (context) => {
    const escaped = readFileSync(cpuReport, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
    writeFileSync(
      scratch("notebook.html"),
      `<iframe ${sandbox} srcdoc="${escaped}" width="100%" height="600"></iframe>`,
    );
    const { page } = await openReport(context, scratch("notebook.html"), { status: null });
    const frame = page.frameLocator("iframe");
    const entries = await page.evaluate(() => history.length);
    await frame.getByRole("button", { name: "Table" }).click();
    await frame.getByLabel("Search", { exact: true }).fill("mutexLock");
    await frame.locator(".search-box output").getByText("36.4%").waitFor();
    assert.equal(await page.evaluate(() => history.length), entries);
  });
}
