import assert from "node:assert/strict";

/** @import { Page } from "playwright-core" */
/** @import { Expected } from "./inputs.mjs" */

/** @param {string | null} text */
const numberIn = (text) => Number(text?.match(/[\d,]+/)?.[0].replaceAll(",", ""));

/**
 * Reads the numbers off the screen.
 * @param {Page} page
 * @param {Expected} expected
 */
export async function checkNumbers(page, { total, top = [], spans, errors }) {
  /** @param {string} label */
  const fact = async (label) => numberIn(await page.locator(`.facts dt:text-is("${label}") + dd`).textContent());
  if (spans !== undefined) return assert.deepEqual([await fact("Spans"), await fact("Errors")], [spans, errors]);

  await page.locator("canvas.main").click({ position: { x: 100, y: 10 } });
  assert.equal(numberIn(await page.locator(".inspector .value").getAttribute("title")), total);
  for (const [index, { self }] of top.entries()) {
    const cell = page.locator(`[aria-rowindex="${index + 2}"] .figure`).first();
    assert.equal(numberIn(await cell.getAttribute("title")), self);
  }
}
