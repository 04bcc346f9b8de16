// One seeded stream of random numbers (mulberry32) for all the generators. Adding, removing or reordering a draw
// changes the rest of the file being written, so timings from before and after such an edit are not comparable.

let state = 0;

/** @param {number} seed */
export function setSeed(seed) {
  state = seed * 7919 + 17;
}

/** Returns a number in [0, 1). */
function random() {
  state = (state + 0x6d2b79f5) | 0;
  let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
  mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}

/** @param {number} probability */
export const chance = (probability) => random() < probability;

/**
 * Returns a uniform integer in [0, limit).
 * @param {number} limit
 */
export const below = (limit) => Math.floor(random() * limit);

/**
 * Returns an integer in [0, limit). The higher the power, the more it favours small ones.
 * @param {number} limit
 * @param {number} power
 */
export const skewed = (limit, power) => Math.floor(random() ** power * limit);

/**
 * @template Item
 * @param {Item[]} items
 */
export const pick = (items) => /** @type {Item} */ (items[below(items.length)]);

/**
 * Picks an item, favouring the first ones.
 * @template Item
 * @param {Item[]} items
 * @param {number} power
 */
export const pickSkewed = (items, power) => /** @type {Item} */ (items[skewed(items.length, power)]);
