// Large profiles of an ordinary shape, in each format. Each generator returns what a reader should find in its file.
import { gzipSync } from "node:zlib";
import { NANOS_PER_SAMPLE, PprofBuilder } from "./pprof.mjs";
import { below, chance, pick, skewed } from "./random.mjs";
import { javaNames, javaSampler, nativeName, nativeSampler } from "./stacks.mjs";
import { hex, times } from "./values.mjs";

/** @import { Output } from "./output.mjs" */

export const PERF_PERIOD_NANOS = 250_000;
export const V8_INTERVAL_MICROS = 100;
const SAMPLED_FUNCTIONS = 20_000;
const TIMED_FUNCTIONS = 3000;

const sampleCount = () => 1 + skewed(200, 8);

/** Sums self values by function. */
class SelfValues {
  /** @type {Map<number, number>} */
  #byFunction = new Map();

  /**
   * @param {number[]} stack
   * @param {number} value
   */
  add(stack, value) {
    const leaf = stack.at(-1) ?? 0;
    this.#byFunction.set(leaf, (this.#byFunction.get(leaf) ?? 0) + value);
  }

  /** @param {string[]} names */
  topFive(names) {
    return [...this.#byFunction]
      .sort(([leftId, left], [rightId, right]) => right - left || leftId - rightId)
      .slice(0, 5)
      .map(([id, self]) => ({ name: names[id], self }));
  }
}

/**
 * @param {Pick<Output, "write">} output
 * @param {number} megabytes
 */
export function folded(output, megabytes) {
  const names = javaNames();
  const nextStack = javaSampler();
  const self = new SelfValues();
  let total = 0;
  let stacks = 0;
  for (let bytes = 0; bytes < megabytes * 1e6; stacks++) {
    const stack = nextStack();
    const count = sampleCount();
    const line = `${stack.map((id) => names[id]).join(";")} ${count}\n`;
    output.write(line);
    self.add(stack, count);
    total += count;
    bytes += line.length;
  }
  return { stacks, total, top: self.topFive(names) };
}

/**
 * @param {Output} output
 * @param {number} megabytes
 */
export function foldedSorted(output, megabytes) {
  /** @type {string[]} */
  const lines = [];
  const expected = folded({ write: (line) => lines.push(String(line)) }, megabytes);
  for (const line of lines.sort()) output.write(line);
  return expected;
}

/**
 * @param {Output} output
 * @param {number} samples
 */
export function pprof(output, samples) {
  const names = javaNames();
  const nextStack = javaSampler();
  const self = new SelfValues();
  const profile = new PprofBuilder();
  /** @type {Record<"region" | "vehicle", Record<string, number>>} */
  const labels = { region: {}, vehicle: {} };
  for (let index = 0; index < samples; index++) {
    const stack = nextStack();
    const count = sampleCount();
    const region = pick(["us-east", "eu-north", "ap-south"]);
    const vehicle = pick(["bike", "car", "scooter"]);
    profile.addSample(stack, count, { region, vehicle });
    const nanos = count * NANOS_PER_SAMPLE;
    self.add(stack, nanos);
    labels.region[region] = (labels.region[region] ?? 0) + nanos;
    labels.vehicle[vehicle] = (labels.vehicle[vehicle] ?? 0) + nanos;
  }
  for (const [id, name] of names.entries()) profile.addFunction(id, name, `${name.split(".")[0]}.java`);
  output.write(gzipSync(profile.finish()));
  return { samples, metric: "cpu", total: profile.total, top: self.topFive(names), labels };
}

/**
 * Formats a sample as `perf script` prints it.
 * @param {{ index: number, thread: number, cpu: number, frames: string[] }} sample The frames are root first.
 */
export function perfSample({ index, thread, cpu, frames }) {
  const seconds = (1000 + index / 4000).toFixed(6);
  const header = `app 100/${100 + thread} [00${cpu}] ${seconds}: ${PERF_PERIOD_NANOS} cpu-clock:`;
  return `${header}\n${frames.toReversed().join("\n")}\n\n`;
}

/**
 * @param {Output} output
 * @param {number} megabytes
 */
export function perf(output, megabytes) {
  const nextStack = nativeSampler(SAMPLED_FUNCTIONS);
  let index = 0;
  for (; output.isUnder(megabytes); index++) {
    const thread = below(16);
    const frames = nextStack().map(
      (id) => `\t    7f${hex(id * 64, 10)} ${nativeName(id)}+0x${hex(id % 200, 2)} (/usr/lib/libapp${id % 5}.so)`,
    );
    output.write(perfSample({ index, thread, cpu: thread % 8, frames }));
  }
  return { total: index * PERF_PERIOD_NANOS };
}

/**
 * Returns the ids of each node's children, for a tree about 60 deep. A node's id is its index plus 1.
 * @param {number} nodes
 */
function randomTree(nodes) {
  const children = times(nodes, () => /** @type {number[]} */ ([]));
  const depths = [0];
  for (let index = 1; index < nodes; index++) {
    let parent = chance(0.7) ? index - 1 : below(index);
    if ((depths[parent] ?? 0) > 60) parent = below(Math.min(index, 50));
    depths.push((depths[parent] ?? 0) + 1);
    children[parent]?.push(index + 1);
  }
  return children;
}

/**
 * @param {Output} output
 * @param {number} megabytes
 */
export function cpuprofile(output, megabytes) {
  const bytes = megabytes * 1e6;
  // Nodes, at about 185 bytes each, take 60% of the file.
  const nodes = Math.floor((bytes * 0.6) / 185);
  output.write('{"nodes":[');
  for (const [index, children] of randomTree(nodes).entries()) {
    const functionId = below(SAMPLED_FUNCTIONS);
    const script = functionId % 300;
    const callFrame = {
      functionName: index ? `fn${functionId}` : "(root)",
      scriptId: String(script),
      url: index ? `file:///srv/app/lib/mod${script}.js` : "",
      lineNumber: functionId % 900,
      columnNumber: 4,
    };
    output.writeElement(index, JSON.stringify({ id: index + 1, callFrame, hitCount: 1, children }));
  }
  // Samples take the rest: each is a node id, a three-digit time delta and two commas.
  const samples = Math.floor((bytes - output.bytes) / (String(nodes).length + 5));
  output.write(`],"startTime":0,"endTime":${(samples + 1) * V8_INTERVAL_MICROS},"samples":[`);
  let nodeId = 2;
  for (let index = 0; index < samples; index++) {
    if (chance(0.5)) nodeId = 2 + below(nodes - 1);
    output.writeElement(index, nodeId);
  }
  output.write('],"timeDeltas":[');
  for (let index = 0; index < samples; index++) output.writeElement(index, V8_INTERVAL_MICROS);
  output.write("]}");
  return { total: samples * V8_INTERVAL_MICROS };
}

/**
 * Simulates a call and the calls nested in it, and returns the time at which it ends.
 * @param {number} start
 * @param {(start: number) => (end: number) => void} onEnter Returns the function to run when that call ends.
 */
function simulateCall(start, onEnter, depth = 0) {
  const onExit = onEnter(start);
  let time = start + 1 + below(9);
  const callees = depth > 12 ? 0 : below(depth < 3 ? 5 : 3);
  for (let index = 0; index < callees; index++) time = simulateCall(time, onEnter, depth + 1);
  onExit(time + 1);
  return time + 1;
}

/**
 * @param {Output} output
 * @param {number} megabytes
 */
export function chrome(output, megabytes) {
  output.write('{"traceEvents":[');
  let time = 0;
  let separator = "";
  while (output.isUnder(megabytes)) {
    const thread = below(8);
    time = simulateCall(time, (start) => (end) => {
      const event = {
        name: `Task${below(TIMED_FUNCTIONS)}`,
        cat: "devtools.timeline",
        ph: "X",
        pid: 1,
        tid: thread,
        ts: start,
        dur: end - start,
        args: { data: { frame: "ABCDEF" } },
      };
      output.write(separator + JSON.stringify(event));
      separator = ",\n";
    });
  }
  output.write("]}");
  return { total: time };
}

/**
 * Returns the start of a speedscope file, up to its first profile.
 * @param {object[]} frames
 */
const speedscopeHeader = (frames) =>
  `{"$schema":"https://www.speedscope.app/file-format-schema.json","shared":${JSON.stringify({ frames })},"profiles":[`;

/**
 * @param {Output} output
 * @param {number} megabytes
 */
export function speedscope(output, megabytes) {
  const nextStack = nativeSampler(SAMPLED_FUNCTIONS);
  const frames = times(SAMPLED_FUNCTIONS, (id) => ({ name: nativeName(id), file: `m${id % 300}.py`, line: id % 900 }));
  output.write(speedscopeHeader(frames));
  output.write('{"type":"sampled","name":"t","unit":"milliseconds","startValue":0,"endValue":1,"samples":[');
  let samples = 0;
  // Leaves two bytes for each sample's weight.
  while (output.bytes + 2 * samples < megabytes * 1e6) output.writeElement(samples++, JSON.stringify(nextStack()));
  output.write('],"weights":[');
  for (let index = 0; index < samples; index++) output.writeElement(index, 1);
  output.write("]}]}");
  return { total: samples };
}

/**
 * @param {Output} output
 * @param {number} megabytes
 */
export function evented(output, megabytes) {
  output.write(speedscopeHeader(times(TIMED_FUNCTIONS, (id) => ({ name: nativeName(id) }))));
  output.write('{"type":"evented","name":"t","unit":"microseconds","startValue":0,"events":[');
  let time = 0;
  let events = 0;
  while (output.isUnder(megabytes)) {
    time = simulateCall(time, (start) => {
      const frame = below(TIMED_FUNCTIONS);
      output.writeElement(events++, `{"type":"O","frame":${frame},"at":${start}}`);
      return (end) => output.writeElement(events++, `{"type":"C","frame":${frame},"at":${end}}`);
    });
  }
  output.write(`],"endValue":${time}}]}`);
  return { total: time };
}
