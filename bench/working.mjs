// Times gestures and changes of view on an open file.
import { alternate, ms, percentile, report, taskText } from "./figures.mjs";
import { keepingNothing, timeFirstPicture } from "./first-picture.mjs";

/** @import { Page } from "playwright-core" */
/** @import { Probe } from "./probe.mjs" */
/** @import { Bench } from "./run.mjs" */

/**
 * Runs in the page: zooms in, pans, zooms out and hovers, with one event a frame.
 * @param {Element} canvas
 */
async function gesture(canvas) {
  /** @type {Probe} */
  const probe = Reflect.get(window, "probe");
  const { left, top, width } = canvas.getBoundingClientRect();
  const at = { clientX: left + 0.4 * width, clientY: top + 150, bubbles: true, cancelable: true };
  const wheel = (/** @type {WheelEventInit} */ turn) => () => new WheelEvent("wheel", { ...at, ...turn });
  const hover = (/** @type {number} */ step) =>
    new PointerEvent("pointermove", {
      ...at,
      pointerType: "mouse",
      clientX: left + (step * width) / 60,
      clientY: top + 30 + ((step * 37) % 500),
    });
  let longestTask = 0;
  new PerformanceObserver((tasks) => {
    longestTask = Math.max(longestTask, ...tasks.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
  const costs = [];
  for (const event of [
    wheel({ ctrlKey: true, deltaY: -12 }),
    wheel({ deltaX: 25 }),
    wheel({ ctrlKey: true, deltaY: 12 }),
    hover,
  ]) {
    for (let step = 0; step < 60; step++) {
      probe.work = 0;
      const start = performance.now();
      canvas.dispatchEvent(event(step));
      probe.work += performance.now() - start;
      do await probe.frame();
      while (probe.waiting.size > 0);
      costs.push(probe.work);
    }
  }
  return { costs, longestTask };
}

/**
 * Runs in the page: from a change of the state to the end of the painting that shows it. Then the change is undone.
 * @param {object} change
 */
async function timeChange(change) {
  /** @type {Probe} */
  const probe = Reflect.get(window, "probe");
  const viewer = /** @type {Element & {state: object}} */ (document.querySelector("flamelet-viewer"));
  const before = viewer.state;
  /** @type {number[]} */
  const times = [];
  for (const state of [{ ...before, ...change }, before]) {
    const start = performance.now();
    viewer.state = state;
    await new Promise((resolve) => {
      probe.onDrawn = () => resolve(times.push(performance.now() - start));
    });
    for (let quiet = 0; quiet < 5; quiet = probe.waiting.size > 0 ? 0 : quiet + 1) await probe.frame();
  }
  return times[0] ?? Number.NaN;
}

/**
 * @param {Bench} bench
 * @param {string} path
 * @param {(page: Page) => Promise<Record<string, number>>} work
 * @returns {() => Promise<Record<string, number>>}
 */
const inOpenFile =
  ({ browser }, path, work) =>
  async () => {
    let figures = {};
    const { milliseconds } = await timeFirstPicture(browser, keepingNothing, path, async (page) => {
      await page.waitForFunction(() => Reflect.get(window, "probe").waiting.size === 0);
      figures = await work(page);
    });
    return { ...figures, load: milliseconds };
  };

/** @param {Bench} bench */
export async function gestures(bench) {
  const measure = async (/** @type {Page} */ page) => {
    const { costs, longestTask } = await page.locator("canvas.main").evaluate(gesture);
    return { cost: percentile(costs, 0.95), longestTask };
  };
  for (const labels of [
    ["folded 100", "folded 1"],
    ["otlp 1000000", "otlp 10000"],
  ]) {
    const [large, small] = await alternate(
      bench.runs,
      ...labels.map((label) => inOpenFile(bench, bench.input(label).path, measure)),
    );
    const { cost = Number.NaN, longestTask = 0 } = large ?? {};
    const times = cost / (small?.cost ?? Number.NaN);
    report(
      `pan, zoom and hover on \`${labels[0]}\``,
      `95% of frames within ${ms(cost)}, ${times.toFixed(1)}× those of \`${labels[1]}\`; ${taskText(longestTask)}`,
      "16.7 ms; 1.5×; none",
      cost <= 1000 / 60 && times <= 1.5 && longestTask === 0,
    );
  }
}

/** @param {Bench} bench */
export async function changes(bench) {
  for (const label of ["folded 100", "pprof 200000"]) {
    const { path, expected } = bench.input(label);
    // Folded stacks have no labels, so there a filter is a range of the lines, and a diff is of two halves.
    const half = Math.round((expected.total ?? 0) / 2);
    const [one, other] = label.startsWith("pprof")
      ? [{ selector: 'region="eu-north"' }, { selector: 'region!="eu-north"' }]
      : [{ range: { to: half } }, { range: { from: half } }];
    const states = {
      "literal search": { search: "orderhandler" },
      "pattern search": { search: "/Order\\w+7\\.(read|write)$/" },
      filter: one,
      invert: { inverted: true },
      sandwich: { view: "sandwich" },
      diff: { compare: { base: other, new: one } },
    };
    const measure = async (/** @type {Page} */ page) => {
      /** @type {Record<string, number>} */
      const times = {};
      for (const [name, change] of Object.entries(states)) times[name] = await page.evaluate(timeChange, change);
      return times;
    };
    const [{ load = Number.NaN, ...times } = {}] = await alternate(bench.runs, inOpenFile(bench, path, measure));
    for (const [name, time] of Object.entries(times)) {
      const most = name === "literal search" ? 5 : 25;
      report(
        `${name} on \`${label}\``,
        `${ms(time)}: ${Math.round((100 * time) / load)}% of its load, ${ms(load)}`,
        `${most}%`,
        (100 * time) / load < most,
      );
    }
  }
}
