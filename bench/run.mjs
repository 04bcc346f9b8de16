// Times Flamelet beside speedscope, and checks the numbers that Flamelet shows against the generator's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../scripts/lib/browser.mjs";
import { root } from "../scripts/lib/process.mjs";
import { flamelet, speedscope, timeFirstPicture } from "./first-picture.mjs";
import { generate } from "./inputs.mjs";

/** @import { Page } from "playwright-core" */
/** @import { Timing } from "./first-picture.mjs" */
/** @import { Expected } from "./inputs.mjs" */

const { values: options } = parseArgs({
  options: {
    generator: { type: "string", default: "../shared/workloads/generate.mjs" },
    runs: { type: "string", default: "3" },
    seed: { type: "string", default: "1" },
    "no-peer": { type: "boolean", default: false },
  },
});

const WORK = [
  { label: "folded 100", hasPeer: true },
  { label: "pprof 200000", hasPeer: true },
  { label: "otlp 1000000", hasPeer: false },
];

/** @param {string | null} text */
const numberIn = (text) => Number(text?.match(/[\d,]+/)?.[0].replaceAll(",", ""));

/**
 * Reads the numbers off the screen.
 * @param {Page} page
 * @param {Expected} expected
 */
async function checkNumbers(page, { total, top = [], spans, errors }) {
  /** @param {string} label */
  const fact = async (label) => numberIn(await page.locator(`.facts dt:text-is("${label}") + dd`).textContent());
  if (spans !== undefined) return assert.deepEqual([await fact("Spans"), await fact("Errors")], [spans, errors]);

  await page.locator("canvas.main").click({ position: { x: 100, y: 10 } });
  assert.equal(numberIn(await page.locator(".inspector .value").getAttribute("title")), total);
  for (const [index, { self }] of top.entries()) {
    const cell = page.locator(`[aria-rowindex="${index + 2}"] .figure`).first();
    assert.equal(numberIn(await cell.getAttribute("title")), self);
  }
  assert.equal(
    await page
      .locator('[aria-rowindex="2"] .name')
      .getAttribute("title")
      .then((title) => title?.split("\n")[0]),
    top[0]?.name,
  );
}

/** @param {Timing[]} timings */
function median(timings) {
  return (
    timings.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b)[Math.floor(timings.length / 2)] ?? Number.NaN
  );
}

/** @param {Timing[]} timings */
function longestTask(timings) {
  const longest = Math.max(...timings.map((timing) => timing.longestTask));
  return longest === 0 ? "none over 50 ms" : `${longest} ms`;
}

/** @param {...string} paths */
function gzippedSize(...paths) {
  const bytes = paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(root, path)), { level: 9 }).length, 0);
  return `${Math.round(bytes / 1000)} KB`;
}

const browser = await launchChromium();
console.log(`Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0]?.model}`);
console.log(`File chosen to first picture; medians of ${options.runs} alternating runs, each in a new page.`);
/** @type {Record<string, Record<string, string>>} */
const results = {};
for (const { label, hasPeer } of WORK) {
  const { path, expected } = generate(resolve(options.generator), label, options.seed);
  const ours = [];
  const theirs = [];
  for (let run = 0; run < Number(options.runs); run++) {
    ours.push(await timeFirstPicture(browser, flamelet, path, (page) => checkNumbers(page, expected)));
    if (hasPeer && !options["no-peer"]) theirs.push(await timeFirstPicture(browser, speedscope, path));
  }
  results[label] = {
    Flamelet: `${Math.round(median(ours))} ms`,
    "its longest task": longestTask(ours),
    ...(theirs.length > 0 && {
      speedscope: `${Math.round(median(theirs))} ms`,
      "speedscope's longest task": longestTask(theirs),
      "times faster": (median(theirs) / median(ours)).toFixed(1),
    }),
  };
}
await browser.close();
console.table(results);
console.log("The numbers on the screen matched the generator's in every run.");
console.log(
  `Gzipped: the page ${gzippedSize("dist/page/index.html", "dist/page/flamelet.js")}, of which wasm ${gzippedSize("dist/cli/engine.wasm")}.`,
);
