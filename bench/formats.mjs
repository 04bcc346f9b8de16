// Times the command line on each format beside release 1, and its start-up beside Node's.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/lib/process.mjs";
import { flameletCommand, race, timed } from "./commands.mjs";
import { alternate, ms, report } from "./figures.mjs";
import { releaseOne } from "./peers.mjs";

/** @import { Input } from "./inputs.mjs" */
/** @import { Bench } from "./run.mjs" */

/**
 * @param {Bench} bench
 * @param {string} work
 * @param {string[]} args
 * @param {(output: string) => void} check
 * @param {number} [mostMegabytes]
 */
function raceReleaseOne(bench, work, args, check, mostMegabytes) {
  const old = () => timed([process.execPath, join(releaseOne(), "dist/cli/flamelet.js"), ...args], check)();
  if (bench.hasPeers) releaseOne();
  return race(bench, timed([...flameletCommand, ...args], check), old, {
    work,
    peer: "release 1",
    target: mostMegabytes ? `2.5×, in ${mostMegabytes} MB` : "2.5×",
    holds: (times, _, { memory }) => times >= 2.5 && memory <= (mostMegabytes ?? Infinity) * 1e6,
  });
}

/**
 * @param {Bench} bench
 * @param {Input} input
 * @param {string[]} [paths]
 * @param {number} [mostMegabytes]
 */
function raceOnTop(bench, { label, path, expected }, paths = [path], mostMegabytes = undefined) {
  const args = ["top", ...paths, "--json", ...(expected.spans ? ["--metric", "spans"] : [])];
  const check = (/** @type {string} */ output) =>
    assert.equal(JSON.parse(output).total, expected.spans ?? expected.total);
  return raceReleaseOne(bench, `\`top\` on \`${label}\``, args, check, mostMegabytes);
}

/** @param {Bench} bench */
export async function formats(bench) {
  const perf = bench.input("perf 200");
  const sumOf = (/** @type {string} */ folded) =>
    folded.split("\n").reduce((sum, line) => sum + Number(line.slice(line.lastIndexOf(" ") + 1)), 0);
  await raceReleaseOne(bench, "`perf 200` to folded", ["convert", perf.path, "--to", "folded", "-o", "-"], (output) =>
    assert.equal(sumOf(output), perf.expected.total),
  );
  for (const kind of ["cpuprofile", "speedscope", "evented", "chrome", "jaeger", "zipkin", "datadog", "otlppb"])
    await raceOnTop(bench, bench.input(`${kind} 200`), undefined, 500);
  // Release 1 takes no folder.
  const fleet = bench.input("fleet 1000");
  await raceOnTop(
    bench,
    fleet,
    readdirSync(fleet.path).map((name) => join(fleet.path, name)),
  );
}

/** @param {Bench} bench */
export async function startup(bench) {
  const [own, bare] = await alternate(
    7 * bench.runs,
    timed([...flameletCommand, "top", join(root, "demo/samples/rideshare-cpu.pb.gz")], (output) =>
      assert.match(output, /Self/),
    ),
    timed([process.execPath, "-e", "0"], () => {}),
  );
  if (!own || !bare) return;
  const times = own.milliseconds / bare.milliseconds;
  report(
    "`top` on a small pprof",
    `${ms(own.milliseconds)}; \`node -e 0\` ${ms(bare.milliseconds)}: ${times.toFixed(1)}× that`,
    "2.5×",
    times <= 2.5,
  );
}
