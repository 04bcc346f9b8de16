// Profiles that are extreme in one way each, to expose costs that grow faster than the input.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PprofBuilder } from "./pprof.mjs";
import { PERF_PERIOD_NANOS, perfSample, V8_INTERVAL_MICROS } from "./profiles.mjs";
import { below, pickSkewed, setSeed, skewed } from "./random.mjs";
import { nativeName, nativeSampler } from "./stacks.mjs";
import { hex, SCATTER, times } from "./values.mjs";

/** @import { Output } from "./output.mjs" */

/**
 * Returns an id that is unique for each index, and in no order.
 * @param {number} index
 * @param {number} digits
 */
const scatteredId = (index, digits) => hex((index * SCATTER) % 2 ** 32, digits);

/**
 * Returns stacks for samples to choose from, so that their number stays fixed as the file grows.
 * @param {{ stacks: number, functions: number, maxDepth?: number }} limits
 */
function stackPool({ stacks, functions, maxDepth }) {
  const nextStack = nativeSampler(functions);
  return times(stacks, () => nextStack().slice(0, maxDepth));
}

/**
 * Encodes a pprof profile that lists only the functions that its samples use.
 * @param {number} samples
 * @param {(index: number) => { stack: number[], count: number, labels: Record<string, string> }} makeSample
 */
function nativePprof(samples, makeSample) {
  const profile = new PprofBuilder();
  /** @type {Set<number>} */
  const used = new Set();
  for (let index = 0; index < samples; index++) {
    const { stack, count, labels } = makeSample(index);
    profile.addSample(stack, count, labels);
    for (const id of stack) used.add(id);
  }
  for (const id of used) profile.addFunction(id, nativeName(id), `src/f${id % 500}.cc`);
  return { bytes: profile.finish(), total: profile.total };
}

/**
 * @param {Output} output
 * @param {number} lines
 * @param {(index: number) => [stack: string, count: number]} makeLine
 */
function writeFolded(output, lines, makeLine) {
  let total = 0;
  for (let index = 0; index < lines; index++) {
    const [stack, count] = makeLine(index);
    output.write(`${stack} ${count}\n`);
    total += count;
  }
  return { total };
}

/**
 * @param {string} folder
 * @param {number} hosts
 * @param {number} seed
 */
export function fleet(folder, hosts, seed) {
  // The seed changes the samples but not the stacks, so that two fleets can be compared as runs of one program.
  setSeed(0);
  const pool = stackPool({ stacks: 6000, functions: 5000 });
  setSeed(seed);
  mkdirSync(folder, { recursive: true });
  let total = 0;
  for (let host = 0; host < hosts; host++) {
    const profile = nativePprof(1500, () => ({
      stack: pickSkewed(pool, 3),
      count: 1 + skewed(5, 3),
      labels: { region: `r${below(3)}` },
    }));
    writeFileSync(join(folder, `h${hex(host, 4)}.pb.gz`), gzipSync(profile.bytes, { level: 1 }));
    total += profile.total;
  }
  return { total };
}

/**
 * @param {Output} output
 * @param {number} samples
 */
export function requestIds(output, samples) {
  const pool = stackPool({ stacks: 3000, functions: 3000, maxDepth: 14 });
  const { bytes, total } = nativePprof(samples, (index) => ({
    stack: pickSkewed(pool, 3),
    count: 1,
    labels: { request_id: scatteredId(index, 16), region: `r${index % 3}` },
  }));
  output.write(bytes);
  return { total };
}

/**
 * @param {Output} output
 * @param {number} threadCount
 */
export function threads(output, threadCount) {
  const pool = stackPool({ stacks: 500, functions: 2000, maxDepth: 10 });
  const samples = threadCount * 20;
  for (let index = 0; index < samples; index++) {
    const frames = pickSkewed(pool, 3).map((id) => `\t 7f${hex(id * 64, 6)} f${id} (/a.so)`);
    output.write(perfSample({ index, thread: index % threadCount, cpu: 1, frames }));
  }
  return { total: samples * PERF_PERIOD_NANOS };
}

/**
 * @param {Output} output
 * @param {number} depth
 */
export function deep(output, depth) {
  const steps = 200;
  return writeFolded(output, steps, (index) => {
    const step = index + 1;
    const recursion = times(Math.ceil((depth * step) / steps), (level) => (level % 3 ? "visit" : "walk"));
    return [`main;${recursion.join(";")};leaf${step % 7}`, 1 + (step % 5)];
  });
}

/**
 * Uses .cpuprofile, since the same tree as folded stacks would take space quadratic in its depth.
 * @param {Output} output
 * @param {number} depth
 */
export function comb(output, depth) {
  const nodes = times(depth, (level) => ({
    id: level + 1,
    callFrame: {
      functionName: level ? ["parse", "expr", "term"][level % 3] : "(root)",
      url: "",
      lineNumber: 0,
      columnNumber: 0,
      scriptId: "0",
    },
    children: level + 1 < depth ? [level + 2] : [],
  }));
  const samples = nodes.slice(1).map((node) => node.id);
  const timeDeltas = samples.map(() => V8_INTERVAL_MICROS);
  output.write(JSON.stringify({ nodes, startTime: 0, endTime: depth * V8_INTERVAL_MICROS, samples, timeDeltas }));
  return { total: samples.length * V8_INTERVAL_MICROS };
}

/**
 * @param {Output} output
 * @param {number} callees
 */
export const wide = (output, callees) =>
  writeFolded(output, callees, (index) => [`main;dispatch;handler_${scatteredId(index, 8)}`, 1 + (index % 3)]);

/**
 * @param {Output} output
 * @param {number} nameLength
 */
export function longNames(output, nameLength) {
  // Each level of nesting adds about 40 characters.
  const levels = Math.floor(nameLength / 40);
  const type = `${"std::pair<std::vector<unsigned int>, ".repeat(levels)}int${" >".repeat(levels)}`;
  return writeFolded(output, 200, (index) => [`main;run;void ns::f${index}<${type}>(int);leaf`, 5]);
}

/**
 * Each parameter refers twice to the one before it, by Itanium substitutions, which doubles the demangled name.
 * @param {Output} output
 * @param {number} doublings
 */
export function mangled(output, doublings) {
  const parameters = times(doublings, (index) => {
    const previous = `S${index.toString(36).toUpperCase()}_`;
    return `S_I${previous}${previous}E`;
  });
  output.write(`main;_Z1f1AIiiE${parameters.join("")} 5\nmain;_ZN3foo3barEv 3\n`);
  return { total: 5 + 3 };
}
