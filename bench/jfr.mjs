// Records a JVM, repeats the recording's chunks up to 200 MB, and times `top` beside the JDK's own reader.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fingerprint } from "../scripts/lib/files.mjs";
import { root } from "../scripts/lib/process.mjs";
import { flameletCommand, race, timed } from "./commands.mjs";
import { jdkProgram } from "./peers.mjs";

/** @import { Bench } from "./run.mjs" */

const SIZE = 200e6;
const SECONDS = "60";

/** @param {string} period between execution samples. The `profile` settings have 10 ms. */
function largeRecording(period) {
  const program = join(root, "bench/jvm/Orders.java");
  const folder = join(root, "build/bench", fingerprint(readFileSync(program), SECONDS, period));
  const [one, path] = [join(folder, "one.jfr"), join(folder, "large.jfr")];
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true });
    const option = `-XX:StartFlightRecording=filename=one.jfr,settings=profile,jdk.ExecutionSample#period=${period}`;
    execFileSync(jdkProgram("java"), [option, program, SECONDS], { cwd: folder });
    const chunks = readFileSync(one);
    writeFileSync(path, Buffer.concat(Array(Math.ceil(SIZE / chunks.length)).fill(chunks)));
  }
  const summary = execFileSync(jdkProgram("jfr"), ["summary", one], { encoding: "utf8" });
  const copies = statSync(path).size / statSync(one).size;
  return { path, samples: copies * Number(/jdk\.ExecutionSample +(\d+)/.exec(summary)?.[1]) };
}

/** `jfr print` shows five frames of a stack unless it is told otherwise, and the JDK records up to 64. */
const ROWS = [
  { period: "1ms", depth: "5" },
  { period: "10ms", depth: "5" },
  { period: "10ms", depth: "64" },
];

/** @param {Bench} bench */
export async function jfr(bench) {
  // The text is too large to hold, so its events are counted as it comes.
  const printing = '"$0" print --events jdk.ExecutionSample --stack-depth "$1" "$2" | grep -c ^jdk.ExecutionSample';
  for (const { period, depth } of ROWS) {
    const { path, samples } = largeRecording(period);
    await race(
      bench,
      timed([...flameletCommand, "top", path, "--json"], (output) => assert.equal(JSON.parse(output).total, samples)),
      timed(["sh", "-c", printing, jdkProgram("jfr"), depth, path], (output) => assert.equal(Number(output), samples)),
      {
        work: `\`top\` on 200 MB of JFR, sampled every ${period}`,
        peer: `\`jfr print\` of ${depth} frames`,
        target: "10×, in 1 GB",
        holds: (times, _, { memory }) => times >= 10 && memory < 1e9,
      },
    );
  }
}
