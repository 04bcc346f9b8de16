// How often the finding `step` is wrong, and how often right, on simulated series. docs/series.md has the figures.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/lib/process.mjs";

/** @type {typeof import("../web/entries/node.ts")} */
const { open } = await import(pathToFileURL(join(root, "dist/lib/node.js")).href);

const SHARES = [0.3, 0.2, 0.15, 0.1, 0.1, 0.06, 0.05, 0.04];
const CHANGED = "workD";

let seed = 12345;
function uniform() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return (seed + 0.5) / 2 ** 32;
}
const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

/** `memory` is the correlation between neighbours. From the middle on, one function is multiplied by `factor`. */
function series({ recordings = 16, samples = 2000, spread = 0.05, memory = 0, factor = 1 }) {
  const drifts = SHARES.map(normal);
  return Array.from({ length: recordings }, (_, recording) => {
    const load = Math.exp(0.3 * normal());
    const lines = SHARES.map((share, index) => {
      const name = `work${"ABCDEFGH"[index]}`;
      const drift = memory * (drifts[index] ?? 0) + Math.sqrt(1 - memory ** 2) * normal();
      drifts[index] = drift;
      const step = name === CHANGED && recording >= recordings / 2 ? factor : 1;
      const mean = samples * load * share * step * Math.exp(spread * drift);
      return `main;${name} ${Math.max(0, Math.round(mean + Math.sqrt(mean) * normal()))}\n`;
    });
    return { name: `cpu-${recording + 1}`, data: lines.join("") };
  });
}

for (const shape of [
  { recordings: 6 },
  { recordings: 60 },
  { samples: 80 },
  { samples: 50_000, spread: 0.2 },
  { recordings: 40, spread: 0.1, memory: 0.6 },
  { recordings: 40, spread: 0.1, memory: 0.9 },
  { factor: 1.3 },
  { factor: 1.5 },
  { factor: 2 },
  { recordings: 6, factor: 2 },
]) {
  const counts = { runs: 300, right: 0, wrong: 0 };
  for (let run = 0; run < counts.runs; run++) {
    const files = series(shape);
    const dataset = await open(files);
    const steps = (await dataset.findings()).findings.filter(({ kind }) => kind === "step");
    dataset.dispose();
    const isRight = steps.map(
      (step) =>
        shape.factor && step.function === CHANGED && step.sides?.new.files?.[0] === files[files.length / 2]?.name,
    );
    if (isRight.some(Boolean)) counts.right++;
    if (!isRight.every(Boolean)) counts.wrong++;
  }
  console.log(JSON.stringify(shape), JSON.stringify(counts));
}
