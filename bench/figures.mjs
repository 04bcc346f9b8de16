/** @param {number[]} values */
export const percentile = (values, share = 0.5) =>
  values.toSorted((one, other) => one - other)[Math.floor((values.length - 1) * share)] ?? Number.NaN;

/**
 * Interleaves the runs, so that drift in the machine's speed affects every measurement equally.
 * @template {Record<string, number>} Figures
 * @param {number} rounds
 * @param {(() => Promise<Figures> | Figures)[]} contenders
 * @returns {Promise<Figures[]>} the median of each figure, for each contender; of `longestTask`, the largest
 */
export async function alternate(rounds, ...contenders) {
  /** @type {Figures[][]} */
  const runs = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of contenders.entries()) runs[index]?.push(await run());
  }
  const summary = (/** @type {Figures[]} */ own, /** @type {string} */ key) =>
    percentile(
      own.map((run) => run[key] ?? Number.NaN),
      key === "longestTask" ? 1 : 0.5,
    );
  return runs.map(
    (own) =>
      /** @type {Figures} */ (Object.fromEntries(Object.keys(own[0] ?? {}).map((key) => [key, summary(own, key)]))),
  );
}

/** @param {number} value */
export const ms = (value) => `${value < 20 ? value.toFixed(1) : Math.round(value)} ms`;
/** @param {number} bytes */
export const mb = (bytes) => `${Math.round(bytes / 1e6)} MB`;
/** @param {number} longest in milliseconds; 0 if no task of the main thread reached 50 */
export const taskText = (longest) => (longest === 0 ? "no task over 50 ms" : `a task of ${ms(longest)}`);

/**
 * Prints a row of a Markdown table.
 * @param {string} work
 * @param {string} figures
 * @param {string} target
 * @param {boolean} [holds]
 */
export function report(work, figures, target = "", holds = undefined) {
  console.log(`| ${work} | ${figures} | ${target} | ${holds === undefined ? "" : holds ? "holds" : "**short**"} |`);
}
