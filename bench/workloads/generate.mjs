// Writes a synthetic profile or trace: the same bytes for the same arguments. Run it with no arguments for the kinds.
//
//   node bench/workloads/generate.mjs KIND SIZE FILE [SEED]
//
// FILE.expect.json gets totals counted while writing, to check a reader against. A profile's total is in the file's
// own unit, and in CPU nanoseconds for pprof.
import { rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { Output } from "./output.mjs";
import * as profileShapes from "./profile-shapes.mjs";
import * as profiles from "./profiles.mjs";
import { setSeed } from "./random.mjs";
import { repeated } from "./repeated.mjs";
import * as traceShapes from "./trace-shapes.mjs";
import * as traces from "./traces.mjs";

/** @typedef {(path: string, size: number, seed: number) => object} Generate Returns the expected totals. */

/**
 * @param {(output: Output, size: number) => object} write
 * @returns {Generate}
 */
const toFile = (write) => (path, size) => {
  const output = new Output(path);
  const expected = write(output, size);
  output.close();
  return expected;
};

/**
 * The default seeds are those of the measured inputs: changing one changes the benchmark.
 * @type {[name: string, unit: string, description: string, defaultSeed: number, generate: Generate][]}
 */
const KINDS = [
  ["folded", "MB", "folded stacks in no order, as from async-profiler", 1, toFile(profiles.folded)],
  ["folded-sorted", "MB", "the same lines sorted, as from stackcollapse", 1, toFile(profiles.foldedSorted)],
  ["pprof", "samples", "gzipped pprof with two metrics and two labels", 1, toFile(profiles.pprof)],
  ["perf", "MB", "perf script text", 0, toFile(profiles.perf)],
  ["cpuprofile", "MB", "V8 CPU profile", 0, toFile(profiles.cpuprofile)],
  ["repeated", "MB", "a real V8 CPU profile with its samples repeated", 0, toFile(repeated)],
  ["chrome", "MB", "Chrome trace events", 0, toFile(profiles.chrome)],
  ["speedscope", "MB", "sampled speedscope profile, 1.6 MB at least", 0, toFile(profiles.speedscope)],
  ["evented", "MB", "evented speedscope profile", 0, toFile(profiles.evented)],

  ["otlp", "spans", "one OTLP JSON trace", 1, toFile(traces.otlp)],
  ["otlp-many", "spans", "OTLP JSON traces of 100 spans, one a line", 1, toFile(traces.otlpMany)],
  ["otlppb", "MB", "OTLP protobuf traces of 50 spans", 0, toFile(traces.otlpProtobuf)],
  ["jaeger", "MB", "Jaeger JSON traces of 50 spans", 0, toFile(traces.jaeger)],
  ["zipkin", "MB", "Zipkin JSON traces of 50 spans", 0, toFile(traces.zipkin)],
  ["datadog", "MB", "Datadog JSON traces of 50 spans", 0, toFile(traces.datadog)],

  ["fleet", "files", "a folder of pprof profiles of one program", 1, profileShapes.fleet],
  ["reqids", "samples", "pprof with a unique label on every sample", 0, toFile(profileShapes.requestIds)],
  ["threads", "threads", "perf script text with 20 samples a thread", 0, toFile(profileShapes.threads)],
  ["deep", "levels", "folded mutual recursion, sampled at 200 depths", 0, toFile(profileShapes.deep)],
  ["comb", "levels", "V8 CPU profile of a recursion with self time at every depth", 0, toFile(profileShapes.comb)],
  ["wide", "callees", "folded stacks in which one function calls all the others", 0, toFile(profileShapes.wide)],
  ["longnames", "characters", "folded stacks with 200 long C++ template names", 0, toFile(profileShapes.longNames)],
  ["mangled", "doublings", "a C++ symbol that grows exponentially when demangled", 0, toFile(profileShapes.mangled)],

  ["siblings", "children", "a span whose children follow one another", 0, toFile(traceShapes.siblings)],
  ["parallel", "children", "a span whose children all overlap", 0, toFile(traceShapes.parallel)],
  ["chain", "levels", "spans nested one inside another", 0, toFile(traceShapes.chain)],
  ["services", "services", "one trace with 10 spans a service", 0, toFile(traceShapes.services)],
  ["attrs", "characters", "20 spans, each with a long attribute value", 0, toFile(traceShapes.longAttributes)],
  ["attrkeys", "spans", "traces with a unique attribute key on every span", 0, toFile(traceShapes.uniqueKeys)],
  ["spanids", "spans", "traces with a unique attribute value on every span", 0, toFile(traceShapes.uniqueValues)],
  ["roots", "traces", "traces that each have a different root name", 1, toFile(traceShapes.uniqueRoots)],
];

/**
 * @param {string} problem
 * @returns {never}
 */
function exitWithUsage(problem) {
  const rows = KINDS.map(([name, unit, description]) => `  ${name.padEnd(15)}${unit.padEnd(12)}${description}`);
  console.error(`${problem}\n\nUsage: node bench/workloads/generate.mjs KIND SIZE FILE [SEED]\n`);
  console.error(`  KIND           SIZE        FILE\n${rows.join("\n")}`);
  process.exit(2);
}

const [kindName, sizeText, file, seedText] = process.argv.slice(2);
if (!file) exitWithUsage("KIND, SIZE and FILE are required.");
const kind = KINDS.find(([name]) => name === kindName);
if (!kind) exitWithUsage(`Unknown kind "${kindName}".`);
const [, unit, , defaultSeed, generate] = kind;
const size = Number(sizeText);
if (!Number.isFinite(size) || size <= 0) exitWithUsage("SIZE must be a positive number.");
if (unit !== "MB" && !Number.isInteger(size)) exitWithUsage(`SIZE must be a whole number of ${unit}.`);
const seed = Number(seedText ?? defaultSeed);
if (!Number.isInteger(seed)) exitWithUsage("SEED must be a whole number.");

// The totals are removed first and written last, so their presence shows that the input is complete.
const expectFile = `${resolve(file)}.expect.json`;
rmSync(expectFile, { force: true });
setSeed(seed);
writeFileSync(expectFile, `${JSON.stringify(generate(file, size, seed), null, 2)}\n`);
