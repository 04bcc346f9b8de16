// Times the command line and its peers as whole processes, start-up included.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../scripts/lib/process.mjs";
import { alternate, mb, ms, report } from "./figures.mjs";
import { flamegraphPath, pprofPath, timePath } from "./peers.mjs";

/** @import { Bench } from "./run.mjs" */

// Node reads and parses these certificates at every start, whether or not it will use them.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

export const flameletCommand = [process.execPath, join(root, "dist/cli/flamelet.js")];

/**
 * @param {string[]} command
 * @param {(output: string) => void} check
 */
export function timed(command, check) {
  const time = timePath();
  return () => {
    const start = performance.now();
    const { status, stdout, stderr } = spawnSync(time, ["-f", "%M", ...command], {
      encoding: "utf8",
      maxBuffer: 1 << 30,
      env,
    });
    const milliseconds = performance.now() - start;
    assert.equal(status, 0, stderr);
    check(stdout);
    return { milliseconds, memory: 1024 * Number(stderr.trim().split("\n").at(-1)) };
  };
}

/** @typedef {{milliseconds: number, memory: number}} Run */
const both = (/** @type {Run} */ run) => `${ms(run.milliseconds)}, ${mb(run.memory)}`;

/**
 * @param {Bench} bench
 * @param {() => Run} ours
 * @param {() => Run} theirs
 * @param {{work: string, peer: string, target: string, holds(times: number, isSmaller: boolean, own: Run): boolean}} row
 */
export async function race({ runs, hasPeers }, ours, theirs, { work, peer, target, holds }) {
  const [own, other] = await alternate(runs, ours, ...(hasPeers ? [theirs] : []));
  if (!own) return;
  if (!other) return report(work, both(own));
  const times = other.milliseconds / own.milliseconds;
  report(
    work,
    `${both(own)}; ${peer} ${both(other)}: ${times.toFixed(1)}× faster`,
    target,
    holds(times, own.memory < other.memory, own),
  );
}

/** @param {Bench} bench */
export async function commands(bench) {
  const pprof = bench.input("pprof 200000");
  const checkTop = (/** @type {string} */ output) => {
    const { total, functions } = JSON.parse(output);
    const top = functions.slice(0, 5).map((/** @type {{name: string, self: number}} */ { self }) => self);
    assert.deepEqual([total, top], [pprof.expected.total, pprof.expected.top?.map(({ self }) => self)]);
  };
  await race(
    bench,
    timed([...flameletCommand, "top", pprof.path, "--json"], checkTop),
    timed([await pprofPath(), "-top", pprof.path], (output) => assert.match(output, /flat%/)),
    {
      work: "`top` on `pprof 200000`",
      peer: "`pprof -top`",
      target: "12×, in less memory",
      holds: (times, isSmaller) => times >= 12 && isSmaller,
    },
  );

  const folded = bench.input("folded 100");
  const hasTotal = (/** @type {string} */ svg) =>
    assert.ok(svg.includes(`<title>all (${folded.expected.total?.toLocaleString("en")}`));
  await race(
    bench,
    timed([...flameletCommand, "convert", folded.path, "--to", "svg", "-o", "-"], hasTotal),
    timed(["perl", flamegraphPath(), folded.path], hasTotal),
    { work: "`convert --to svg` on `folded 100`", peer: "flamegraph.pl", target: "18×", holds: (times) => times >= 18 },
  );

  const spans = bench.input("otlp 200000");
  await race(
    bench,
    timed([...flameletCommand, "info", spans.path], (output) =>
      assert.ok(output.includes(`${spans.expected.spans?.toLocaleString("en")} spans`)),
    ),
    timed(
      [
        process.execPath,
        "-e",
        'console.log(Object.keys(JSON.parse(fs.readFileSync(process.argv[1], "utf8"))))',
        spans.path,
      ],
      (output) => assert.match(output, /resourceSpans/),
    ),
    { work: "`info` on `otlp 200000`", peer: "`JSON.parse`", target: "faster", holds: (times) => times > 1 },
  );
}
