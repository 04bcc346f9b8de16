// From a profile, a span or a series to the line of code, on the page and in a report of it.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  cpuProfile,
  nodeProfile,
  nodeProfileMap,
  samplyBinary,
  samplyProfile,
  shopFolder,
  shopProfile,
  shopSeries,
  shopSpans,
  shopSpansProfile,
  slowSpan,
  timedOutTrace,
} from "../support/files.mjs";
import { hostileNames, scratchFolder } from "../support/scratch.mjs";
import { eventually, newViewer, openReport } from "../support/viewer.mjs";

const scratch = scratchFolder();
const mainGo = readFileSync(join(shopFolder, "main.go"), "utf8");
const CURRENT = "flamelet-source tr[aria-current=true]";
const INCLUDE = "Include the source around the lines that have cost";

function folderWith(name, source) {
  mkdirSync(scratch(name, "svc"), { recursive: true });
  writeFileSync(scratch(name, "svc/main.go"), source);
  return scratch(name);
}

async function reportOf(context, viewer, name, ...ticked) {
  await viewer.press("Share");
  for (const label of ticked) await viewer.page.getByLabel(label).check();
  const path = await viewer.download("Save the report", scratch(name));
  await viewer.press("Close");
  return openReport(context, path);
}

test("a dropped folder gives the source, at the hottest line, with links to what it calls and to editors", async (context) => {
  const viewer = await newViewer(context, { permissions: ["clipboard-read", "clipboard-write"] });
  const { page } = viewer;
  await viewer.open(shopProfile);
  await viewer.press("Source at main.go:30");
  await viewer.shows("flamelet-source .hint", /drop the project's folder/);
  await viewer.dropPaths(folderWith("shop", mainGo));
  await viewer.shows(CURRENT, "10 ms 880 ms 30 total += weights[i*7919%200000]mapaccess1_fast64 870 ms");
  await viewer.shows(".file", "cpu.pb.gz");
  await viewer.shows("flamelet-source .kwd", "func");

  await viewer.press("Copy file:line");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "svc/main.go:30");
  await page.getByLabel("The project's path on this machine").fill("/home/me/my shop");
  await page.getByRole("group", { name: "Lines" }).press("ArrowDown");
  const hrefOf = (name) => page.getByRole("link", { name }).getAttribute("href");
  await eventually(async () => assert.equal(await hrefOf("VS Code"), "vscode://file/home/me/my%20shop/svc/main.go:31"));
  assert.equal(
    await hrefOf("JetBrains"),
    "jetbrains://goland/navigate/reference?project=my%20shop&path=svc/main.go:30",
  );

  await viewer.setState({ selection: { function: "main.handle" } });
  await viewer.shows("flamelet-source h2", "main.handle");
  await page.locator("flamelet-source .call", { hasText: "rank" }).click();
  await viewer.hasState("selection", { function: "main.rank" });
  await viewer.shows(CURRENT, /sort\.Ints/);

  await viewer.choose("Choose the folder of source", folderWith("older", "\n".repeat(12) + mainGo));
  await viewer.shows("flamelet-source .warning", /The line numbers do not fit this main\.go/);
});

test("a long function is scrolled to its hottest line", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(
    "long.folded",
    "main (svc/main.go:1);work (svc/main.go:3) 1\nmain (svc/main.go:1);work (svc/main.go:150) 9\n",
  );
  await viewer.dropPaths(folderWith("long", `func work() {\n${"\tstep()\n".repeat(300)}}\n`));
  await viewer.shows(CURRENT, "9 9 150 step()");
  const [row, lines] = await Promise.all(
    [CURRENT, "flamelet-source .lines"].map((part) => viewer.page.locator(part).boundingBox()),
  );
  assert.ok(row.y > lines.y && row.y + row.height < lines.y + lines.height);
});

test("markup in source stays text, and a report has source only if asked and not redacted", async (context) => {
  const markup = hostileNames.slice(0, 4).join(" ");
  const viewer = await newViewer(context);
  await viewer.dropPaths(shopProfile, folderWith("hostile", mainGo.replace("200000]", `200000] ${markup}`)));
  const showsMarkup = async (one) => {
    await eventually(async () => assert.ok((await one.page.locator(CURRENT).textContent()).includes(markup)));
    assert.deepEqual(
      [await one.page.evaluate(() => window.pwned), await one.page.locator("img").count()],
      [undefined, 0],
    );
  };
  await showsMarkup(viewer);

  const hasNoSource = async (report) => {
    await report.press("Source");
    await report.shows(CURRENT, /^10 ms 880 ms 30 mapaccess/);
  };
  await hasNoSource(await reportOf(context, viewer, "plain.html"));
  const report = await reportOf(context, viewer, "source.html", INCLUDE);
  await showsMarkup(report);
  await showsMarkup(await reportOf(context, report, "again.html", INCLUDE));
  await hasNoSource(await reportOf(context, viewer, "redacted.html", /^Leave out/));
  await viewer.press("Share");
  await viewer.shows("flamelet-share ul", /No source code, which a redacted file never holds/);
  assert.ok(await viewer.page.getByLabel(INCLUDE).isDisabled());
});

test("an embedder's resolver is asked for the one file that is shown", async (context) => {
  const viewer = await newViewer(context);
  await viewer.page.evaluate((text) => {
    window.asked = new Set();
    document.querySelector("flamelet-viewer").sourceResolver = async (path) => window.asked.add(path) && text;
  }, mainGo);
  await viewer.open(shopProfile);
  await viewer.shows(CURRENT, /total \+= weights/);
  assert.deepEqual(await viewer.page.evaluate(() => [...window.asked]), ["example.com/shop/svc/main.go"]);
});

test("a regression links to its line, which has both sides", async (context) => {
  const viewer = await newViewer(context);
  await viewer.page.getByText("A regression, down to its line").click();
  await viewer.hasStatus("ready");
  await viewer.setState({ selection: { function: "main.run" } });
  await viewer.shows("flamelet-source h2", "main.run");
  await viewer.press("Regressions");
  await viewer.press("Source at main.go:155");
  for (const one of [viewer, await reportOf(context, viewer, "regression.html", INCLUDE)]) {
    await one.shows("flamelet-source thead", /^Base self Base total New self New total Change/);
    await one.shows(CURRENT, /^1\.33 ms 453 ms \+452 ms 155 s\.recent = append\(append/);
  }
});

test("a source map that is dropped later renames functions, survives a comparison, and is undone", async (context) => {
  const viewer = await newViewer(context);
  const FIRST = "aside flamelet-table [aria-rowindex='2']";
  await viewer.open(nodeProfile);
  await viewer.shows("flamelet-findings li", /Drop its source map/);
  await viewer.setState({ metric: "samples" });
  await viewer.drop(nodeProfileMap);
  await viewer.shows(FIRST, /1,099 .*cart\.ts:11/);
  await viewer.shows(CURRENT, /11 items\.forEach/);
  await viewer.page.locator(".frame").press("Control+z");
  await viewer.shows(FIRST, /app\.min\.js/);
  await viewer.page.locator(".frame").press("Control+Shift+z");
  await viewer.shows(FIRST, /cart\.ts:11/);

  await viewer.compareWith(nodeProfile);
  await viewer.shows("flamelet-findings li", /No regression/);
  await viewer.press("End comparison");
  await viewer.hasState("compare", null);
  const report = await reportOf(context, viewer, "mapped.html", INCLUDE);
  await report.shows(FIRST, /cart\.ts:11/);
  await report.shows(CURRENT, /11 items\.forEach/);

  const map = JSON.parse(readFileSync(nodeProfileMap));
  await viewer.open(nodeProfile);
  await viewer.shows(FIRST, /app\.min\.js/);
  await viewer.drop("app.min.js.map", JSON.stringify({ ...map, mappings: `O${map.mappings.slice(1)}` }));
  await viewer.shows(".warnings", /does not fit app\.min\.js/);
  await viewer.shows(FIRST, /app\.min\.js/);
});

test("a dropped build folder gives its maps, and a lone file of source its lines", async (context) => {
  const viewer = await newViewer(context);
  mkdirSync(scratch("dist"));
  writeFileSync(scratch("dist/app.min.js.map"), readFileSync(nodeProfileMap));
  await viewer.open(nodeProfile);
  await viewer.dropPaths(scratch("dist"));
  await viewer.shows("aside flamelet-table [aria-rowindex='2']", /cart\.ts:11/);
  await viewer.open(shopProfile);
  await viewer.dropPaths(join(shopFolder, "main.go"));
  await viewer.shows(CURRENT, /total \+= weights/);
});

test("a binary names addresses, dropped with its profile or on a report of it", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(samplyProfile);
  await viewer.shows("flamelet-findings li", /Drop \/srv\/demo\/build\/render \(build id fbd7/);
  const report = await reportOf(context, viewer, "addresses.html");
  await report.drop(samplyBinary);
  await viewer.dropPaths(samplyBinary, samplyProfile);
  for (const one of [report, viewer]) await one.shows("flamelet-findings li >> nth=1", /img::blur<float> uses 37\.5%/);
});

test("a span has its own flame graph, is compared with its peers, and is found again from a function", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(shopSpansProfile);
  await viewer.drop(shopSpans);
  await viewer.shows(".span-profile header", /^GET \/checkout 520 ms on the CPU/);
  const report = await reportOf(context, viewer, "span.html");
  for (const one of [viewer, report]) {
    await one.press("price took 1.07 s; 450 ms of CPU is in main.legacyDiscounts, which other price spans do not run");
    await one.shows(".span-profile header", /^price 480 ms on the CPU, 45\.0% of its 1\.07 s/);
    await one.press("Waterfall");
    await one.hasRows(4);
    await eventually(async () => assert.equal(await one.page.getByRole("img", { name: "has samples" }).count(), 3));
    await one.page.locator("flamelet-waterfall").getByText("SELECT cart").click();
    await one.shows(".span-profile .nothing", /No sample was taken in this span/);
    await one.page.locator("flamelet-waterfall").getByText("price").click();
    await one.press("Compare with 39 others");
    await one.shows(".scale", /^base 23\.1 ms \(mean of 39\), new 480 ms/);
    await one.shows("flamelet-findings li", /^main\.legacyDiscounts runs only on the new side/);
    await one.press("End comparison");
    await one.hasState("span", slowSpan);

    await one.setState({ span: null, trace: null, selection: { function: "main.legacyDiscounts" } });
    await one.shows("flamelet-examples .card", "Spans that ran it most shop: price 450 ms in 1.07 s");
    await one.press("shop: price");
    await one.hasState("selection", { frame: [slowSpan] });
    await one.shows(".span-profile h2", "price");
    await eventually(async () => {
      await one.page.locator('[data-pane="1"] canvas.main').click({ position: { x: 100, y: 50 }, timeout: 1000 });
      await one.page.waitForSelector(".span-profile", { state: "detached", timeout: 2000 });
    });
    assert.match(JSON.stringify((await one.state()).selection), /"main\.main"/);
    await one.hasState("span", slowSpan);
    await one.hasState("view", "flame");
  }
});

test("a profile that is dropped on its spans joins them, and one that shares nothing takes their place", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(shopSpans);
  await viewer.setState({ view: "waterfall", selection: { frame: [slowSpan] } });
  await viewer.drop(shopSpansProfile);
  await viewer.shows(".span-profile header", /^price 480 ms/);
  await viewer.press("All 40 traces");
  await viewer.hasRows(40);

  await viewer.open(shopSpansProfile);
  await viewer.shows(".toast", /To keep the spans, drop all of the files together/);
  mkdirSync(scratch("profiles"));
  writeFileSync(scratch("profiles/cpu.pb"), readFileSync(shopSpansProfile));
  await viewer.page.getByLabel("Close this file").click();
  await viewer.open(shopSpans);
  await viewer.dropPaths(scratch("profiles"));
  await viewer.shows(".span-profile header", /^GET \/checkout 520 ms/);

  await viewer.open(timedOutTrace);
  await viewer.open(shopSpansProfile);
  await viewer.shows(".toast", /shares no span ids or times with checkout-redis-timeout\.otlp\.json/);
  await viewer.dropPaths(cpuProfile, shopSpans);
  await viewer.shows(".warnings", /The profile and the spans share no ids/);
});

test("a series is brushed, brushed again to compare, and its step opens that comparison", async (context) => {
  const viewer = await newViewer(context);
  await viewer.drop(shopSeries);
  await viewer.hasStatus("ready");
  const report = await reportOf(context, viewer, "series.html");
  for (const one of [viewer, report]) {
    const brush = async (from, to) => {
      const { x, y, width } = await one.page.locator("flamelet-series .bars").boundingBox();
      await one.drag([x + from * width, y + 40], [x + to * width, y + 40]);
    };
    await one.shows("flamelet-series ul", /^score rank sign compress/);
    await brush(0.99, 0.77);
    await one.shows("flamelet-series output", "5 of 20 recordings");
    await one.shows(".facts", /Recordings 5/);
    assert.match((await one.state()).files.join(), /^[^,]*cpu-16.*cpu-20\.pb\.gz$/);
    await brush(0.01, 0.18);
    await one.shows("flamelet-series output", "base 4, new 5 of 20 recordings");
    await one.shows("flamelet-findings li", /^main\.compress is new code/);
    await one.press("Show all");
    await one.page.getByRole("button", { name: /^From cpu-13\.pb\.gz on, main\.compress/ }).click();
    await one.shows("flamelet-series output", "base 12, new 8 of 20 recordings");
    await one.hasState("range", null);
  }
  const compared = await reportOf(context, viewer, "periods.html");
  await compared.press("End comparison");
  await compared.shows("flamelet-series output", "8 of 20 recordings");
  const bars = compared.page.getByRole("slider", { name: "Recordings" });
  for (const key of ["Home", "Shift+ArrowRight", "Shift+ArrowRight", "Enter"]) await bars.press(key);
  await compared.shows("flamelet-series output", "base 3, new 8 of 20 recordings");
});

test("a series is stacked by a label", async (context) => {
  const viewer = await newViewer(context);
  await viewer.dropPaths(
    cpuProfile,
    ...["before", "aa1"].map((name) => join(shopFolder, `../rideshare-cpu-${name}.pb.gz`)),
  );
  await viewer.press("Merge");
  await viewer.page.getByLabel("Stack by").selectOption("region");
  await viewer.shows("flamelet-series ul", /^eu-north/);
  await viewer.hasState("stackBy", "region");
});
