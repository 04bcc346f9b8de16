import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/lib/process.mjs";
import { installProbe } from "./probe.mjs";

/** @import { Browser, Page } from "playwright-core" */

/**
 * @typedef {{page: string, drawn: string, setUp?: () => void, isCold?: boolean}} Tool
 * `drawn` is a selector that matches once there is a picture. If `isCold`, the file comes as soon as the page has loaded.
 */

/** @type {Tool} */
export const flamelet = { page: "dist/page/index.html", drawn: "flamelet-viewer[status=ready]" };

/** @type {Tool} */
export const keepingNothing = { ...flamelet, setUp: () => localStorage.setItem("flamelet-keeps-nothing", "true") };

// Its flame chart lays 2D canvases over the WebGL one that is always there.
/** @type {Tool} */
export const speedscope = {
  page: "node_modules/speedscope/dist/release/index.html",
  drawn: "div:has(> canvas) ~ div canvas",
};

/** @typedef {{milliseconds: number, longestTask: number, memory: number}} Timing `longestTask` is 0 if none reached 50 ms. */

/**
 * Runs in the page. The clock starts when the file is chosen, and stops after the frame that shows the picture.
 * @param {string} drawn
 */
function startClock(drawn) {
  const timing = new Promise((resolve) => {
    let start = Number.POSITIVE_INFINITY;
    let longestTask = 0;
    new PerformanceObserver((tasks) => {
      for (const { startTime, duration } of tasks.getEntries()) {
        if (startTime + duration > start) longestTask = Math.max(longestTask, duration);
      }
    }).observe({ type: "longtask" });
    // `input` comes just before `change`, and unlike it leaves a shadow root.
    addEventListener(
      "input",
      () => {
        start = performance.now();
      },
      { capture: true },
    );
    new MutationObserver((_, observer) => {
      if (!document.querySelector(drawn)) return;
      observer.disconnect();
      requestAnimationFrame(() =>
        setTimeout(() => {
          const milliseconds = performance.now() - start;
          // Tasks that follow the picture, such as filling the panels, count too.
          setTimeout(() => resolve({ milliseconds, longestTask }), 1000);
        }),
      );
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  Object.assign(window, { timing });
}

/**
 * Returns the peak resident bytes of the page's process, workers included. Requires that only one page is open.
 * @param {Browser} browser
 */
async function peakMemory(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const peakOf = (/** @type {{id: number}} */ { id }) =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
  return 1024 * Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peakOf));
}

/**
 * Times the lower bound on opening a file: the browser only streams it, and gunzips it if need be.
 * @param {Browser} browser
 * @param {string} path
 * @returns {Promise<Timing>}
 */
export async function timeReading(browser, path) {
  const page = await browser.newPage();
  await page.setContent("<input type=file>");
  await page.setInputFiles("input", path);
  const milliseconds = await page.$eval("input", async ({ files }) => {
    const start = performance.now();
    const file = /** @type {File} */ (files?.[0]);
    const stream = file.name.endsWith(".gz")
      ? file.stream().pipeThrough(new DecompressionStream("gzip"))
      : file.stream();
    await stream.pipeTo(new WritableStream());
    return performance.now() - start;
  });
  await page.close();
  return { milliseconds, longestTask: 0, memory: 0 };
}

/**
 * Opens a file in a new page, as a user would.
 * @param {Browser} browser
 * @param {Tool} tool
 * @param {string} path
 * @param {(page: Page) => Promise<void>} [inspect]
 * @returns {Promise<Timing>}
 */
export async function timeFirstPicture(browser, tool, path, inspect) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const giveUp = setTimeout(() => page.close(), 300_000);
  try {
    if (tool.page === flamelet.page) await page.addInitScript(installProbe);
    if (tool.setUp) await page.addInitScript(tool.setUp);
    await page.goto(pathToFileURL(resolve(root, tool.page)).href);
    if (!tool.isCold) await page.waitForTimeout(1500); // a person takes longer than this to choose a file
    await page.evaluate(startClock, tool.drawn);
    await page.setInputFiles("input[type=file]", path, { timeout: 0 });
    const timing = await page.evaluate(() => Reflect.get(window, "timing"));
    await inspect?.(page);
    return { ...timing, memory: await peakMemory(browser) };
  } finally {
    clearTimeout(giveUp);
    await page.close();
  }
}
