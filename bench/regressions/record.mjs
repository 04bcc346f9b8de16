// Records each program of this folder, unchanged and with each of its planted changes, into build/regressions.
// Usage: node bench/regressions/record.mjs [PROGRAM...]. Needs go, rustc, perf and py-spy on PATH, and a quiet machine.
import { execSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { root, stop } from "../../scripts/lib/process.mjs";

/** For each language: how to build the program, and how to record it into the file `out`. */
const RECORDERS = {
  ".go": { build: "go build -o app main.go", record: "./app out" },
  ".py": { record: "py-spy record --nonblocking -r 400 -f raw -o out -- python3 main.py" },
  ".js": { record: "node --cpu-prof --cpu-prof-name=out --experimental-default-type=module main.js" },
  ".rs": {
    build: "rustc -O -g main.rs -o app",
    record: "perf record -q -e cpu-clock -F 400 --call-graph dwarf ./app && perf script --no-inline > out",
  },
};
const RUNS_OF_A_CHANGE = 3;

const here = join(root, "bench/regressions");
const output = join(root, "build/regressions");

/** @param {string} program */
function record(program) {
  const main = readdirSync(join(here, program)).find((name) => name.startsWith("main.")) ?? stop("No main file.");
  const recorder = RECORDERS[/** @type {keyof typeof RECORDERS} */ (extname(main))];
  const source = readFileSync(join(here, program, main), "utf8");
  /** @type {{kind: string, causes: string[][], edits: [string, string][]}[]} */
  const changes = JSON.parse(readFileSync(join(here, program, "changes.json"), "utf8"));
  const cwd = join(output, "work");
  for (const folder of [cwd, join(output, program)]) mkdirSync(folder, { recursive: true });

  /** @param {string} name @param {[string, string][]} edits @param {number} run */
  function recordOnce(name, edits, run) {
    const edit = (/** @type {string} */ text, /** @type {[string, string]} */ [from, to]) =>
      text.includes(from) ? text.replaceAll(from, () => to) : stop(`${program}: ${name} does not apply.`);
    writeFileSync(join(cwd, main), edits.reduce(edit, source));
    if ("build" in recorder) execSync(recorder.build, { cwd });
    // py-spy fails if the program ends between two samples, though it has written its file.
    execSync(`rm -f out; ${recorder.record}; gzip -n < out > ../${program}/${name}-${run}.gz`, { cwd });
  }
  // Interleaved, so that a drift in the machine's speed does not follow one version.
  for (let run = 1; run <= RUNS_OF_A_CHANGE; run++) {
    recordOnce("base", [], run);
    for (const { kind, edits } of changes) recordOnce(kind, edits, run);
    recordOnce("base", [], RUNS_OF_A_CHANGE + run);
  }
  const runsOf = (/** @type {string} */ name) =>
    Array.from({ length: RUNS_OF_A_CHANGE }, (_, index) => `${name}-${index + 1}.gz`);
  const cases = changes.map(({ kind, causes }) => ({ kind, causes, base: runsOf("base"), new: runsOf(kind) }));
  writeFileSync(join(output, program, "cases.json"), JSON.stringify(cases));
}

const named = process.argv.slice(2);
for (const program of named.length > 0 ? named : readdirSync(here).filter((name) => !name.includes(".")))
  record(program);
