// Times Flamelet beside its peers, and checks its numbers against the generator's: npm run bench -- commands size
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../scripts/lib/browser.mjs";
import { root, stop } from "../scripts/lib/process.mjs";
import { commands } from "./commands.mjs";
import { report } from "./figures.mjs";
import { formats, startup } from "./formats.mjs";
import { generate } from "./inputs.mjs";
import { jfr } from "./jfr.mjs";
import { large, preview, profiles, snapshot } from "./opening.mjs";
import { scaling } from "./scaling.mjs";
import { changes, gestures } from "./working.mjs";

/**
 * @typedef {object} Bench
 * @property {import("playwright-core").Browser} browser
 * @property {number} runs
 * @property {boolean} hasPeers
 * @property {(label: string) => import("./inputs.mjs").Input} input
 */

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: "string", default: "3" },
    seed: { type: "string" },
    "no-peer": { type: "boolean", default: false },
  },
});

async function size() {
  const gzipped = (/** @type {string} */ name) =>
    Math.round(gzipSync(readFileSync(join(root, "dist/lib", name)), { level: 9 }).length / 1000);
  const whole = gzipped("index.js");
  report("the component, gzipped", `${whole} KB`, "800 KB", whole <= 800);
}

/** @type {Record<string, (bench: Bench) => Promise<void>>} */
const parts = { profiles, preview, snapshot, commands, formats, startup, jfr, large, gestures, changes, scaling, size };

const browser = await launchChromium();
console.log(
  `Chromium ${browser.version()}, Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; medians of ${options.runs}.\n`,
);
console.log("| Work | Measured | Target | |\n| --- | --- | --- | --- |");
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  const part = parts[name] ?? stop(`There is no part "${name}". The parts are: ${Object.keys(parts).join(", ")}.`);
  await part({
    browser,
    runs: Number(options.runs),
    hasPeers: !options["no-peer"],
    input: (label) => generate(label, options.seed),
  });
}
await browser.close();
