// Times opening a file, from choosing it to the first picture.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { flameletCommand } from "./commands.mjs";
import { alternate, mb, ms, report, taskText } from "./figures.mjs";
import { flamelet, keepingNothing, speedscope, timeFirstPicture, timeReading } from "./first-picture.mjs";
import { releaseOne } from "./peers.mjs";
import { checkNumbers } from "./screen.mjs";

/** @import { Input } from "./inputs.mjs" */
/** @import { Timing } from "./first-picture.mjs" */
/** @import { Bench } from "./run.mjs" */

/**
 * @param {Bench} bench
 * @param {Input} input
 */
export const opener =
  ({ browser }, { path, expected }) =>
  () =>
    timeFirstPicture(browser, keepingNothing, path, (page) => checkNumbers(page, expected));

/**
 * The page as it comes, which reads the file a second time after the picture, to keep it among the recent ones.
 * @param {Bench} bench
 * @param {Input} input
 */
const keeper =
  ({ browser }, { path }) =>
  () =>
    timeFirstPicture(browser, flamelet, path, (page) => page.locator("#recent .name").waitFor({ state: "attached" }));

/** @param {Timing} timing */
const both = ({ milliseconds, memory }) => `${ms(milliseconds)}, ${mb(memory)}`;

/**
 * @param {Bench} bench
 * @param {Input} input
 * @param {...(() => Promise<Timing>)} others
 */
async function timeBesideReading(bench, input, ...others) {
  const [own, reading, ...rest] = await alternate(
    bench.runs,
    opener(bench, input),
    () => timeReading(bench.browser, input.path),
    ...others,
  );
  if (!own || !reading) throw new Error("There were no runs.");
  report(
    `reading \`${input.label}\`, and no more`,
    `${ms(reading.milliseconds)}; we take ${(own.milliseconds / reading.milliseconds).toFixed(1)}× that, with ${taskText(own.longestTask)}`,
  );
  return { own, rest };
}

/** @param {Bench} bench */
export async function profiles(bench) {
  for (const [label, least, share] of /** @type {const} */ ([
    ["folded 100", 32, 4],
    ["pprof 200000", 80, 0],
  ])) {
    const input = bench.input(label);
    const peers = bench.hasPeers ? [() => timeFirstPicture(bench.browser, speedscope, input.path)] : [];
    const {
      own,
      rest: [kept, cold, peer],
    } = await timeBesideReading(
      bench,
      input,
      keeper(bench, input),
      () => timeFirstPicture(bench.browser, { ...keepingNothing, isCold: true }, input.path),
      ...peers,
    );
    const times = (peer?.milliseconds ?? 0) / own.milliseconds;
    report(
      `opening \`${label}\``,
      both(own) +
        (peer
          ? `; speedscope ${both(peer)}: ${times.toFixed(1)}× faster, in ${Math.round((100 * own.memory) / peer.memory)}% of the memory`
          : ""),
      share ? `${least}×, in 25%` : `${least}×`,
      peer && times >= least && own.memory * share <= peer.memory,
    );
    if (!kept || !cold) continue;
    const timesCold = (peer?.milliseconds ?? 0) / cold.milliseconds;
    report(
      `opening \`${label}\` as the page loads`,
      both(cold) + (peer ? `: ${timesCold.toFixed(1)}× faster than speedscope` : ""),
      share ? "24×" : "",
      peer && share ? timesCold >= 24 : undefined,
    );
    const ofPeer = peer ? `, in ${Math.round((100 * kept.memory) / peer.memory)}% of speedscope's memory` : "";
    report(`opening and keeping \`${label}\``, both(kept) + ofPeer);
  }
}

/** @param {Bench} bench */
export async function preview(bench) {
  const previewing = { ...keepingNothing, drawn: "flamelet-viewer[preview]" };
  const old = bench.hasPeers ? [{ ...flamelet, page: join(releaseOne(), flamelet.page) }] : [];
  const labels = ["folded 2000", "perf 1000"];
  const runs = await alternate(
    bench.runs,
    ...labels.map((label) => () => timeFirstPicture(bench.browser, previewing, bench.input(label).path)),
    ...old.map((tool) => () => timeFirstPicture(bench.browser, tool, bench.input("folded 100").path)),
  );
  const limit = runs[labels.length]?.milliseconds;
  for (const [index, label] of labels.entries()) {
    const { milliseconds = Number.NaN, longestTask = 0 } = runs[index] ?? {};
    report(
      `a preview of \`${label}\``,
      `${ms(milliseconds)}, with ${taskText(longestTask)}${limit ? `; release 1 opens \`folded 100\` in ${ms(limit)}` : ""}`,
      "sooner",
      limit === undefined ? undefined : milliseconds < limit,
    );
  }
}

/** @param {Bench} bench */
export async function snapshot(bench) {
  const text = bench.input("folded 100");
  const stored = { ...text, path: `${text.path}.flamelet` };
  execFileSync(process.execPath, [
    ...flameletCommand.slice(1),
    "convert",
    text.path,
    "--to",
    "snapshot",
    "-o",
    stored.path,
  ]);
  const [own, ofText] = await alternate(bench.runs, opener(bench, stored), opener(bench, text));
  if (!own || !ofText) return;
  const times = ofText.milliseconds / own.milliseconds;
  report(
    "opening a snapshot of `folded 100`",
    `${ms(own.milliseconds)}; the text ${ms(ofText.milliseconds)}: ${times.toFixed(1)}× faster`,
    "2×",
    times >= 2,
  );
}

/** @param {Bench} bench */
export async function large(bench) {
  const { own: spans } = await timeBesideReading(bench, bench.input("otlp 1000000"));
  report("opening `otlp 1000000`", both(spans), "every span, in 1 GB", spans.memory <= 1e9);

  const [huge, tenth] = [bench.input("folded 2000"), bench.input("folded 200")];
  const {
    own,
    rest: [smaller],
  } = await timeBesideReading(bench, huge, opener(bench, tenth));
  const perByte =
    own.milliseconds / statSync(huge.path).size / ((smaller?.milliseconds ?? 0) / statSync(tenth.path).size);
  report(
    "opening `folded 2000`",
    `${both(own)}; each byte takes ${perByte.toFixed(2)}× what it does in \`folded 200\``,
    "1 GB; 1.5×",
    own.memory <= 1e9 && perByte <= 1.5,
  );
}
