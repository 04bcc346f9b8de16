// Every view of awkward files, at the widths of a phone, half a screen, a laptop and a desktop.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { deepTrace } from "../support/deep-trace.mjs";
import {
  cpuProfile,
  perfScript,
  recording,
  seriesWithSource,
  slowerTraces,
  spansWithProfile,
  traces,
} from "../support/files.mjs";
import { layoutFaults } from "../support/layout-faults.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

const WIDTHS = [480, 950, 1280, 1920];
const scratch = scratchFolder();
writeFileSync(scratch("a trace with a long name, as a tracing system's export has it.json"), deepTrace());

/** Each is a file, and perhaps its base. Other projects' files are tried where they are at hand. */
const files = [
  [cpuProfile, recording("before")],
  [slowerTraces, traces],
  [perfScript],
  [seriesWithSource],
  [spansWithProfile],
  [join(root, "tests/fixtures/shop.jfr.gz")],
  [scratch("a trace with a long name, as a tracing system's export has it.json")],
  ...(process.env.FLAMELET_AWKWARD_FILES?.split("\n") ?? []).map((path) => [path]),
];

/** Waits until the engine has answered all that a change made the panels ask. */
function settled({ page }) {
  return page.locator("flamelet-viewer").evaluate(async ({ workspace }) => {
    for (let round = 0; round < 3; round++) {
      await workspace.settle();
      await workspace.ask("checkState", {});
      await new Promise(requestAnimationFrame);
    }
  });
}

async function faultsAtEachWidth(viewer, what) {
  const faults = [];
  for (const width of WIDTHS) {
    await viewer.page.setViewportSize({ width, height: 800 });
    await settled(viewer);
    for (const fault of new Set(await viewer.page.evaluate(layoutFaults))) faults.push(`${what} at ${width}: ${fault}`);
  }
  return faults;
}

for (const [path, base] of files) {
  test(`no control overlaps or is cut off in any view of ${basename(path)}${base ? ", compared" : ""}`, async (context) => {
    const viewer = await newViewer(context, { reducedMotion: "reduce" });
    await viewer.page.setInputFiles("input[type=file]", path);
    await viewer.hasStatus("ready");
    if (base) await viewer.compareWith(base);
    if (base) await viewer.page.waitForSelector(".compare-bar");
    const faults = [];
    const buttonsOf = (group) => viewer.page.locator(`[aria-label=${group}] button`);
    for (let scope = 0; scope < Math.max(await buttonsOf("Scope").count(), 1); scope++) {
      if ((await buttonsOf("Scope").count()) > 0) await buttonsOf("Scope").nth(scope).click();
      for (const view of await buttonsOf("View").allInnerTexts()) {
        await buttonsOf("View").getByText(view, { exact: true }).click();
        await settled(viewer);
        // The bars are fullest with a search, a selection and a deep zoom.
        await viewer.page.locator(".frame").press("h");
        await settled(viewer);
        const { selection } = await viewer.state();
        await viewer.setState({ search: "e", zoom: selection?.frame ? selection : null });
        faults.push(...(await faultsAtEachWidth(viewer, view)));
      }
    }
    assert.deepEqual(faults, []);
  });
}

test("nor on the landing page, or in a dialog", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  const faults = [];
  for (const button of ["Share", "Options…", "Transform…", "Help"]) {
    for (const width of WIDTHS) {
      await viewer.page.setViewportSize({ width, height: 800 });
      await viewer.press(button);
      const { x, width: taken } = await viewer.page.locator("dialog[open]").boundingBox();
      assert.ok(x >= 0 && x + taken <= width, `${button} at ${width}`);
      faults.push(...(await viewer.page.evaluate(layoutFaults)));
      await viewer.page.keyboard.press("Escape");
    }
  }
  await viewer.press("Close this file");
  await viewer.page.waitForSelector("#recent .name");
  assert.deepEqual([...faults, ...(await faultsAtEachWidth(viewer, "the landing page"))], []);
});

test("the check finds a control that overlaps, and one that is cut off", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open(cpuProfile);
  await viewer.page
    .getByRole("button", { name: "Share", exact: true })
    .evaluate(({ style }) => style.setProperty("margin-left", "-40px"));
  await viewer.page
    .getByLabel("Show or hide the side panel")
    .evaluate(({ style }) => style.setProperty("translate", "20px"));
  const faults = (await viewer.page.evaluate(layoutFaults)).join("\n");
  assert.match(faults, /"Share" overlaps/);
  assert.match(faults, /"Show or hide the side panel" is cut off/);
});

test("one bar holds a profile's controls, and a long name keeps its end in the side panel", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("long", "main;org.example.shop.AbstractSingletonProxyFactoryBeanHolder.createInstance 1\n");
  assert.ok((await viewer.page.locator(".body").first().boundingBox()).y < 82);
  await eventually(async () => {
    const [text, room] = await viewer.page
      .locator('flamelet-table [aria-rowindex="2"] bdi')
      .evaluate((name) => [name, name.parentElement].map((one) => one.getBoundingClientRect().toJSON()));
    assert.ok(text.left < room.left - 20 && Math.abs(text.right - room.right) < 1);
  });
});
