// Labels, transforms, comparison and findings.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cpuProfile, planted, recording } from "../support/files.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

const SMALL = "main;a;x 10\nmain;c;c;x 50\nmain;b;fmt.Sprintf 30\nmain 10\n";

const button = (viewer, name) => viewer.page.getByRole("button", { name, exact: true });
const field = (viewer, name) => viewer.page.getByLabel(name, { exact: true });

/** Orange is more, blue is less, and grey is noise. */
function colorsAre(viewer, row, expected) {
  const wordFor = ({ isColorful, color: [red, , blue] }) => (isColorful ? (red > blue ? "more" : "less") : "noise");
  return eventually(async () =>
    assert.deepEqual((await viewer.boxesOn(row)).slice(0, expected.length).map(wordFor), expected),
  );
}

test("the Pyroscope article: labels point to car and eu-north, and their diff to the lock", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  await button(viewer, "Labels").click();
  await viewer.shows('[aria-label="vehicle"] .value', /^car 76.2% 9.18 s/);
  await viewer.shows('[aria-label="region"] .value', /^eu-north 57.3% 6.9 s/);
  await viewer.shows('[aria-label="region"] .value:last-of-type', /^no value 0.66%/);

  await viewer.page.locator(".value", { hasText: "eu-north" }).getByText("Against the rest").click();
  await viewer.shows("flamelet-findings li", /^main.mutexLock runs only on the new side: \+4.39 s/);
  await colorsAre(viewer, 7, ["more", "noise"]);

  const type = "process_cpu:cpu:nanoseconds:cpu:nanoseconds";
  for (const [side, relation] of [
    ["Base", "!="],
    ["New", "="],
  ]) {
    await field(viewer, side).fill(
      `${type}{service_name="flask-ride-sharing-app", vehicle="car", region${relation}"eu-north"}`,
    );
    await viewer.page.keyboard.press("Enter");
    await viewer.shows(".selector-fault p", 'No sample has the label "service_name".');
    await button(viewer, "Drop it").click();
    await eventually(async () =>
      assert.equal(await field(viewer, side).inputValue(), `vehicle="car", region${relation}"eu-north"`),
    );
  }
  await viewer.shows(".scale", /^base 3.0\d s, new 6.\d+ s, scale typical ×0.\d\d$/);
  await viewer.page.click("flamelet-findings button");
  await viewer.hasState("selection", { function: "main.mutexLock" });
  await viewer.hover(0.1, 7);
  await viewer.shows(".tooltip", /^main.mutexLock .* Total 4.39 s .* in the base 0 0% change: more \+4.39 s/);

  await field(viewer, "Show").selectOption("side-by-side");
  await viewer.page.fill(".search-box input", "mutexLock");
  await viewer.shows("output", "1 hit");
  await viewer.shows(".search-note", /^Search: base 0%, new 7\d.\d%$/);
  assert.deepEqual(await viewer.page.locator(".pane h2").allInnerTexts(), ["Base", "New"]);
});

test("a label filters, excludes and groups, and shows its share of the selected function", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  await viewer.page.click('[aria-rowindex="2"]');
  await viewer.shows(".inspector", /By line: total, self main.go:60 1.53 s, 1.01 s/);
  await viewer.page.keyboard.press("5");
  await viewer.shows(".of-function", "100% 4.39 s");
  await button(viewer, "car").click();
  await button(viewer, "bike").waitFor({ state: "detached" });
  await viewer.page.locator(".value", { hasText: "us-east" }).getByText("Exclude").click();
  await viewer.hasState("selector", 'vehicle="car", region!="us-east"');
  await field(viewer, "Clear: Filter").click();
  await viewer.page.locator('[aria-label="vehicle"]').getByText("Group by this").click();
  await viewer.draws(1, [0, 918 / 1205]);
  await viewer.shows(".chip", "grouped by vehicle");

  await field(viewer, "Filter").fill("region=e");
  await eventually(async () =>
    assert.equal(await viewer.page.locator("datalist option").first().getAttribute("value"), 'region="eu-north"'),
  );
  await viewer.page.keyboard.press("Enter");
  await viewer.shows(".nothing", /^No sample matches/);
});

test("transforms come from the menu and the keys, show as chips, and are undone", async (context) => {
  const viewer = await newViewer(context, { permissions: ["clipboard-read", "clipboard-write"] });
  const { keyboard, mouse } = viewer.page;
  await viewer.open("small", SMALL);
  await mouse.click(...(await viewer.pointAt(0.2, 4)), { button: "right" });
  await viewer.page.getByRole("menuitem", { name: "Copy the stack" }).click();
  await eventually(async () =>
    assert.equal(await viewer.page.evaluate(() => navigator.clipboard.readText()), "main\nc\nc\nx"),
  );
  await keyboard.press("f");
  await viewer.shows("[role=rowgroup]", "60 60 x");
  await field(viewer, "Remove focus: x").click();

  await viewer.draws(4, [0, 0.5]);
  await keyboard.press("r");
  await keyboard.press("l");
  await viewer.shows("[role=rowgroup]", "60 60 x 30 30 b 10 100 main 0 10 a 0 50 c");
  await viewer.click(0.2, 2);
  await viewer.hasState("selection", { frame: ["main", "c"] });
  await keyboard.press("Delete");
  await viewer.draws(2, [0, 0.6], [0.6, 0.8]);
  assert.deepEqual(await viewer.page.locator(".chip").allInnerTexts(), [
    "recursion collapsed",
    "standard library hidden",
    "drop: c",
  ]);
  await keyboard.press("Control+z");
  await viewer.draws(2, [0, 0.5]);

  await viewer.page.fill(".search-box input", "/^[abx]$/");
  await button(viewer, "Transform…").click();
  await viewer.page.getByRole("menuitem", { name: "Keep only" }).click();
  await viewer.shows("[role=rowgroup]", "60 60 x 30 30 b 0 10 a");
});

test("inverted, sandwich and the tree as a table", async (context) => {
  const viewer = await newViewer(context);
  const { keyboard } = viewer.page;
  await viewer.open("small", SMALL);
  await keyboard.press("i");
  await viewer.draws(1, [0, 0.6], [0.6, 0.9], [0.9, 1]);
  await viewer.draws(2, [0, 0.5], [0.5, 0.6]);
  await keyboard.press("i");

  await keyboard.press("3");
  await viewer.shows(".inspector h2", "x");
  await viewer.draws(0, [0, 1]);
  const callers = await viewer.page.locator('[data-pane="1"] canvas.main').boundingBox();
  await viewer.page.mouse.move(callers.x + 0.9 * callers.width, callers.y + callers.height - 30);
  await viewer.shows(".tooltip", /^a Total 10 10.0%/);
  await viewer.page.mouse.click(callers.x + 0.1 * callers.width, callers.y + callers.height - 30);
  await viewer.hasState("selection", { function: "c" });

  await button(viewer, "Tree").click();
  const names = () => viewer.page.locator(".centre .label").allInnerTexts();
  await eventually(async () => assert.deepEqual(await names(), ["all", "main", "c", "c", "x", "b", "a"]));
  await field(viewer, "Expand").nth(1).click();
  await field(viewer, "Collapse").nth(2).click();
  await eventually(async () => assert.deepEqual(await names(), ["all", "main", "c", "b", "fmt.Sprintf", "a"]));
});

test("files that come together are compared or merged, as the user chooses", async (context) => {
  const viewer = await newViewer(context);
  const pickBoth = () => viewer.page.setInputFiles("input[type=file]", [recording("before"), cpuProfile]);
  await pickBoth();
  await viewer.page.locator(".file-choice").getByRole("button", { name: "Compare" }).click();
  await viewer.shows(".scale", /^base 8.3 s, new 12.1 s, scale typical/);
  await viewer.shows(".facts", /Samples base 830, new 1,205 /);
  await viewer.shows('[aria-rowindex="2"]', "+2.82 s +4.39 s mutexLock");
  await colorsAre(viewer, 7, ["more"]);
  await field(viewer, "Swap the sides").click();
  await colorsAre(viewer, 7, ["less"]);
  await field(viewer, "Colour by").selectOption("self");
  await colorsAre(viewer, 6, ["noise"]);

  await field(viewer, "Swap the sides").click();
  await button(viewer, "Labels").click();
  await viewer.shows('[aria-label="region"] .value', /^eu-north 57.3%/);
  await viewer.page.locator(".value", { hasText: "eu-north" }).getByText("Against the rest").click();
  await viewer.shows(".scale", /^base 5.15 s, new 6.9 s/);
  await button(viewer, "End comparison").click();
  await viewer.shows(".facts", /^Format pprof Recorded .* Samples 1,205/);

  await pickBoth();
  await button(viewer, "Merge").click();
  await viewer.shows(".facts", /Recordings 2 .* Samples 2,035/);
  await viewer.hasState("compare", null);
});

test("Compare takes a base for what is open, and side by side the zoom is linked", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("new", "main;a;x 300\nmain;b 100\n");
  const [chooser] = await Promise.all([viewer.page.waitForEvent("filechooser"), button(viewer, "Compare").click()]);
  await chooser.setFiles({ name: "base", mimeType: "text/plain", buffer: Buffer.from("main;a;x 100\nmain;b 300\n") });
  await field(viewer, "Show").selectOption("side-by-side");
  await viewer.draws(2, [0, 0.75], [0.75, 1]);
  await viewer.click(0.2, 2, 2);
  await viewer.draws(3, [0, 1]);
  viewer.canvas = viewer.page.locator('[data-pane="1"] canvas.main');
  await viewer.draws(3, [0, 1]);
});

test("a file that holds two sides opens as a diff", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("two counts", "main;kept 300 300\nmain;gone 100 0\n");
  await colorsAre(viewer, 2, ["noise", "less"]);
  await viewer.open(recording("diffbase"));
  await viewer.shows(".scale", /^base 8.3 s, new 12.1 s/);
});

test("a finding is one click from its evidence", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  await viewer.page.getByRole("button", { name: "main.mutexLock uses 36.4% of the CPU time" }).click();
  await eventually(async () => assert.equal((await viewer.state()).selection?.frame.at(-1), "main.mutexLock"));
  await viewer.page.getByRole("button", { name: 'is in region="eu-north"' }).click();
  await viewer.shows("flamelet-findings li", /^main.mutexLock runs only on the new side/);
});

test("the view is in the URL: Back works, a reload keeps it, and a viewer that is not asked leaves the URL alone", async (context) => {
  const viewer = await newViewer(context);
  const { page } = viewer;
  await viewer.open("small", SMALL);
  await page.keyboard.press("i");
  await page.waitForURL(/inverted/);
  await page.goBack();
  await viewer.draws(1, [0, 1]);
  await page.goForward();
  await viewer.draws(1, [0, 0.6]);

  await page.reload();
  await viewer.open("small", SMALL);
  await viewer.draws(1, [0, 0.6]);
  await viewer.open("other", "a 1\nb 3\n");
  await page.goBack();
  await viewer.draws(1, [0, 0.75]);
  await viewer.open("small", SMALL);
  await page.keyboard.press("i");
  await viewer.draws(1, [0, 0.6]);
  const url = page.url();
  await page.locator("flamelet-viewer").evaluate((element) => element.removeAttribute("sync-url"));
  await page.keyboard.press("i");
  await viewer.draws(1, [0, 1]);
  assert.equal(page.url(), url);
});

test("own code is a column, a colour and a transform, and a pattern overrides it", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("a.folded", "main.run;lib.load;os.Read;vfs_read 60\nmain.run;lib.load 10\nmain.run 5\n(idle) 25\n");
  await viewer.shows("flamelet-findings [data-kind=hottest]", /^lib.load has 70.0% of the samples, mostly in I\/O/);
  await viewer.setOption("Colour by", "origin");
  const swatchIn = (selector, hasText) =>
    viewer.page
      .locator(selector, { hasText })
      .locator(".swatch")
      .evaluate((one) => getComputedStyle(one).backgroundColor);
  const hasOrigin = (name, origin) =>
    eventually(async () => assert.equal(await swatchIn("[role=row]", name), await swatchIn(".footer .key", origin)));
  await hasOrigin("load", "own");
  await hasOrigin(/Read/, "runtime");
  await hasOrigin("vfs_read", "kernel");
  await hasOrigin("(idle)", "synthetic");
  await eventually(async () => assert.notDeepEqual(...(await viewer.boxesOn(1)).slice(0, 2).map(({ color }) => color)));

  await viewer.press("Options…");
  await field(viewer, "My code").fill("main.");
  await viewer.page.keyboard.press("Enter");
  await viewer.hasState("own", ["main."]);
  await hasOrigin("load", "dependency");
  await viewer.press("Table");
  await viewer.press("Own");
  await viewer.shows('[aria-rowindex="2"]', "5 5.0% 75 75.0% 75 75.0% main.run");
  await viewer.page.locator(".frame").press("o");
  await viewer.shows('[aria-rowindex="2"]', "75 75.0% 75 75.0% 75 75.0% main.run");

  await viewer.press("Options…");
  await field(viewer, "My code").fill("/(/");
  await viewer.page.keyboard.press("Enter");
  await viewer.shows("[role=alert]", /The pattern "\/\(\/" is not valid/);
  await viewer.hasState("own", ["main."]);
});

test("a regression selects the figure that it states", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(planted("go-orders-v3-1.pprof.gz"));
  await viewer.compareWith(planted("go-orders-base-2.pprof.gz"));
  await viewer.shows("flamelet-findings li", /^main.\(\*Server\).recommend probably calls .*rankProducts more often/);
  const [, growth] = /often: (\+[\d.]+ m?s)/.exec(
    await viewer.page.locator("flamelet-findings li").first().innerText(),
  );
  await viewer.page.click("flamelet-findings button");
  await viewer.hasState("view", "sandwich");
  const callees = viewer.page.locator('[data-pane="0"] canvas:not(.minimap)').first();
  await callees.hover({ position: { x: 200, y: 30 } });
  await viewer.shows(".tooltip", new RegExp(`rankProducts .* change: more \\${growth}`));
});
