// Scores `diff` on what record.mjs wrote. Usage: node bench/regressions/score.mjs [PROGRAM...]
// The right answers, in each program's changes.json, are model-labelled from the edits.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/process.mjs";

const GATE = 0.05;
const LARGE = 0.1;

const { open } = await import(pathToFileURL(join(root, "dist/lib/node.js")).href);
const recordings = join(root, "build/regressions");

/** @type {Map<string, {hits: number, of: number}>} */
const tally = new Map();
/** @param {string} row @param {boolean | number} hit */
function mark(row, hit) {
  const { hits, of } = tally.get(row) ?? { hits: 0, of: 0 };
  tally.set(row, { hits: hits + Number(hit), of: of + 1 });
}

/** @param {string} program @param {string[]} base @param {string[]} others */
async function compare(program, base, others) {
  const pathsOf = (/** @type {string[]} */ files) => files.map((file) => join(recordings, program, file));
  const data = await open(pathsOf(others), { base: pathsOf(base) });
  /** @type {import("../../web/core/types.ts").Diff} */
  const { regressions, scale, baseTotal, newTotal } = await data.diff();
  data.dispose();
  return {
    names: regressions.map(({ name }) => name),
    fails: regressions.some(({ delta, effect = 0 }) => delta + effect > GATE * scale * baseTotal),
    growth: newTotal / (scale * baseTotal) - 1,
  };
}

/** @param {string} program */
async function score(program) {
  /** @type {{kind: string, causes: string[][], base: string[], new: string[]}[]} */
  const cases = JSON.parse(readFileSync(join(recordings, program, "cases.json"), "utf8"));
  for (const { kind, causes, base, new: others } of cases) {
    const all = await compare(program, base, others);
    const singles = [];
    for (const [run, file] of base.entries()) singles.push(await compare(program, [file], others.slice(run, run + 1)));
    for (const result of [all, ...singles]) {
      const { names, fails } = result;
      const isFirst = causes.some((cause) => cause.includes(names[0] ?? ""));
      const runs = result === all ? "three recordings a side" : "single pairs";
      if (causes.length > 0 ? !isFirst || names.length > causes.length : names.length > 0)
        console.log(`${program} ${kind}, ${runs}: ${names.join(", ") || "nothing"}`);
      if (causes.length === 0) {
        mark("gate fails on a rename, wrapper, move or improvement", fails);
        continue;
      }
      mark(`cause first, ${runs}`, isFirst);
      mark(`extra rows, ${runs}`, Math.max(names.length - causes.length, 0));
      if (all.growth > LARGE) mark("regressions over 10% that pass the gate", !fails);
    }
  }
  const unchanged = readdirSync(join(recordings, program)).filter((name) => name.startsWith("base-"));
  for (const base of unchanged) {
    for (const other of unchanged.filter((name) => name !== base)) {
      const { names, fails } = await compare(program, [base], [other]);
      if (names.length > 0) console.log(`${program} ${base} against ${other}: ${names.join(", ")}`);
      mark("unchanged pairs with any alarm", names.length > 0);
      mark("unchanged pairs that fail the gate", fails);
    }
  }
}

const named = process.argv.slice(2);
for (const program of named.length > 0 ? named : readdirSync(recordings).filter((name) => name !== "work"))
  await score(program);
for (const [row, { hits, of }] of [...tally].sort()) console.log(`${row}: ${hits} of ${of}`);
