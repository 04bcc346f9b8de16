// Checks that cost follows the job: each awkward input at its size, and at ten times it.
import assert from "node:assert/strict";
import { mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/lib/process.mjs";
import { flameletCommand, timed } from "./commands.mjs";
import { alternate, mb, ms, report, taskText } from "./figures.mjs";
import { keepingNothing, timeFirstPicture } from "./first-picture.mjs";

/** @import { Bench } from "./run.mjs" */

/**
 * Runs in the page: changes the state, and waits until the engine has nothing left to answer.
 * @param {object} change
 * @returns {Promise<{milliseconds: number, longestTask: number}>}
 */
async function timeUntilQuiet(change) {
  /** @type {import("./probe.mjs").Probe} */
  const probe = Reflect.get(window, "probe");
  const viewer = /** @type {Element & {state: object}} */ (document.querySelector("flamelet-viewer"));
  let longestTask = 0;
  new PerformanceObserver((tasks) => {
    longestTask = Math.max(longestTask, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
  const start = performance.now();
  let end = start;
  viewer.state = { ...viewer.state, ...change };
  for (let quiet = 0; quiet < 10; quiet = probe.waiting.size > 0 ? 0 : quiet + 1) {
    await probe.frame();
    if (quiet === 0) end = performance.now();
  }
  return { milliseconds: end - start, longestTask };
}

/**
 * Opens a file and changes the view. The time is that of the change, and the memory the peak of both.
 * @param {Bench} bench
 * @param {string} label
 * @param {object} change
 * @param {string} shown a selector that must match afterwards
 */
const changing = (bench, label, change, shown) => async () => {
  let figures = { milliseconds: 0, longestTask: 0 };
  const { memory } = await timeFirstPicture(bench.browser, keepingNothing, bench.input(label).path, async (page) => {
    await page.waitForFunction(() => Reflect.get(window, "probe").waiting.size === 0, null, { timeout: 0 });
    figures = await page.evaluate(timeUntilQuiet, change);
    assert.ok(await page.locator(shown).count(), `${label}: nothing matches ${shown}`);
  });
  return { ...figures, memory };
};

/** @param {Bench} bench */
async function timeView(bench) {
  for (const label of ["repeated 22", "repeated 220"]) {
    const [flame, time] = await alternate(
      bench.runs,
      changing(bench, label, { view: "flame" }, '[aria-label="Flame graph"]'),
      changing(bench, label, { view: "time" }, '[aria-label="Calls on a time axis"]'),
    );
    if (!flame || !time) return;
    const times = time.memory / flame.memory;
    report(
      `the Time view of \`${label}\``,
      `${ms(time.milliseconds)}, ${mb(time.memory)}: ${times.toFixed(1)}× the flame graph's memory`,
      "2×",
      times <= 2,
    );
  }
}

/** @param {Bench} bench */
async function recursion(bench) {
  for (const label of ["comb 100000", "comb 1000000"]) {
    const { path } = bench.input(label);
    const command = (/** @type {string[]} */ ...args) =>
      timed([...flameletCommand, ...args, path], (output) => assert.match(output, /parse/));
    const contenders = {
      "`tree --function`": command("tree", "--function", "parse"),
      "`tree --invert`": command("tree", "--invert"),
      "the page's sandwich": changing(bench, label, { view: "sandwich" }, ".sandwich"),
      "the page's inverted graph": changing(
        bench,
        label,
        { inverted: true },
        '[aria-pressed="true"]:text-is("Invert")',
      ),
    };
    const [top, ...runs] = await alternate(bench.runs, command("top"), ...Object.values(contenders));
    for (const [index, name] of Object.keys(contenders).entries()) {
      const milliseconds = runs[index]?.milliseconds ?? Number.NaN;
      const times = milliseconds / (top?.milliseconds ?? Number.NaN);
      report(`${name} on \`${label}\``, `${ms(milliseconds)}: ${times.toFixed(1)}× \`top\``, "5×", times <= 5);
    }
  }
}

/** @param {Bench} bench */
async function textExports(bench) {
  const output = join(root, "build/bench/exported");
  mkdirSync(join(output, ".."), { recursive: true });
  for (const label of ["pprof 200000", "pprof 2000000"]) {
    const { path } = bench.input(label);
    const [top, folded] = await alternate(
      bench.runs,
      timed([...flameletCommand, "top", path], (text) => assert.match(text, /Self/)),
      timed([...flameletCommand, "convert", path, "--to", "folded", "-o", output], () => {}),
    );
    if (!top || !folded) return;
    const times = folded.memory / top.memory;
    report(
      `\`${label}\` to ${mb(statSync(output).size)} of folded stacks`,
      `${ms(folded.milliseconds)}, ${mb(folded.memory)}: ${times.toFixed(1)}× the memory of \`top\``,
      "1.5×",
      times <= 1.5,
    );
    rmSync(output);
  }
}

/** @param {Bench} bench */
async function attributes(bench) {
  const selection = { frame: ["0000000000000002"] };
  for (const [work, sizes, change, shown] of /** @type {const} */ ([
    ["Labels", ["attrkeys 50000", "attrkeys 500000"], { view: "labels" }, "flamelet-labels section"],
    ["selecting a span", ["attrs 5000000", "attrs 50000000"], { selection }, 'button:has-text("Save all")'],
  ])) {
    for (const label of sizes) {
      const [run] = await alternate(bench.runs, changing(bench, label, change, shown));
      if (run)
        report(`${work} on \`${label}\``, `${ms(run.milliseconds)}, ${mb(run.memory)}; ${taskText(run.longestTask)}`);
    }
  }
}

/** @param {Bench} bench */
export async function scaling(bench) {
  for (const part of [timeView, recursion, textExports, attributes]) await part(bench);
}
