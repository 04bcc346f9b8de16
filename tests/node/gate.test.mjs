// `diff` as a gate: real recordings with planted changes, and folders and archives as sides.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { open } from "../../dist/lib/node.js";
import { root } from "../../scripts/lib/process.mjs";
import { zipped } from "../support/archives.mjs";
import { command, flamelet, json } from "../support/command.mjs";
import { planted } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();
const go = (run) => planted(`go-orders-${run}.pprof.gz`);
const rowsOf = (list) => list.map(({ name, kind }) => `${name} ${kind}`);

test("each planted change is named first, with its kind, and is the only row", () => {
  for (const [base, other, expected] of [
    [go("base-1"), go("v1-1"), ["main.validatePhone new-code"]],
    [go("base-3"), go("v2-2"), ["main.(*Server).remember allocation"]],
    [go("base-2"), go("v3-1"), ["main.(*Server).recommend more-calls"]],
    [
      planted("node-feed-base-1.cpuprofile.gz"),
      planted("node-feed-v2-1.cpuprofile.gz"),
      ["recordImpressions allocation"],
    ],
    [planted("py-logs-base-6.folded.gz"), planted("py-logs-v3-3.folded.gz"), ["clean (app.py) slower"]],
    [
      planted("cpp-index-base-2.perf.txt.gz"),
      planted("cpp-index-v3-1.perf.txt.gz"),
      ["is_phrase_query new-code", "index_document more-calls"],
    ],
  ]) {
    assert.deepEqual(rowsOf(json(["diff", base, other]).regressions), expected);
    assert.deepEqual(rowsOf(json(["diff", other, base]).improvements), expected, "the wrong way round");
  }
});

test("a row has its line, its library work, an interval, and a figure that the table has too", () => {
  const { regressions, functions } = json(["diff", go("base-1"), go("v1-1")]);
  const [{ name, file, line, libraryWork, interval, delta }] = regressions;
  assert.deepEqual([file.split("/").at(-1), line, libraryWork[0].name], ["main.go", 75, "regexp.MustCompile"]);
  assert.ok(interval[0] > 0 && interval[0] < delta && delta < interval[1]);
  assert.equal(functions.find((row) => row.name === name).verdict, "more");
});

test("a wrapper, a rename and an improvement pass the gate, and are listed apart", () => {
  for (const [base, other, expected] of [
    [
      go("base-2"),
      go("v4-1"),
      /\nRenamed or moved\n\* main.\(\*Server\).issueInvoice is a new wrapper of main.renderInvoice\n/,
    ],
    [
      planted("cpp-index-base-2.perf.txt.gz"),
      planted("cpp-index-v4-1.perf.txt.gz"),
      /count_terms was renamed to term_frequencies/,
    ],
    [
      planted("py-logs-base-6.folded.gz"),
      planted("py-logs-v4-3.folded.gz"),
      /not swapped.*\nImproved\n\* parse_time \(app.py\) is faster itself: -/s,
    ],
  ]) {
    const { status, stdout } = flamelet(["diff", base, other, "--fail-above", "1"]);
    assert.equal(status, 0);
    assert.match(stdout, expected);
  }
});

test("the garbage collection that a function causes counts towards the gate", () => {
  const sides = [planted("node-feed-base-1.cpuprofile.gz"), planted("node-feed-v2-1.cpuprofile.gz")];
  const { regressions, scale, baseTotal } = json(["diff", ...sides]);
  assert.ok(regressions[0].delta < 0.1 * scale * baseTotal);
  assert.equal(flamelet(["diff", ...sides, "--fail-above", "15"]).status, 3);
});

test("too few samples for the gate are said first, and on standard error", () => {
  const { status, stdout, stderr } = flamelet(["diff", go("base-1"), go("base-2"), "--fail-above", "5"]);
  assert.equal(status, 0);
  assert.match(stdout, /\n\n\* Too few samples .* 5%\n {2}That takes about [\d,]+ a side, and there are 628\./);
  assert.match(stderr, /warning: Too few samples/);
  assert.equal(json(["diff", go("base-1"), go("base-2"), "--fail-above", "5"]).caveats[0].kind, "weak-gate");
  assert.equal(flamelet(["diff", go("base-1"), go("base-2"), "--fail-above", "30"]).stderr, "");
});

function folderOf(name, runs) {
  mkdirSync(scratch(name, "more"), { recursive: true });
  for (const [index, run] of runs.entries())
    copyFileSync(go(run), scratch(name, index === 0 ? "more" : "", `${run}.pb.gz`));
  return scratch(name);
}

async function zipOf(name, files, options) {
  writeFileSync(scratch(name), await zipped(files, options));
  return scratch(name);
}

const baseRuns = ["base-1", "base-2", "base-3", "base-4"];
const [baseFolder, newFolder] = [folderOf("base", baseRuns), folderOf("new", ["v1-1", "v1-2"])];
const asEntries = (runs) => runs.map((run) => [`runs/${run}.pb.gz`, new Uint8Array(readFileSync(go(run)))]);

test("a folder, a tar and a zip are each a side, with totals for one recording", async () => {
  const expected = json(["diff", ...baseRuns.flatMap((run) => ["--base", go(run)]), go("v1-1"), go("v1-2")]);
  assert.equal(expected.base.meanTotal, expected.baseTotal / 4);
  execFileSync("tar", ["czf", scratch("base.tgz"), "-C", baseFolder, "."]);
  for (const base of [baseFolder, scratch("base.tgz"), await zipOf("base.zip", asEntries(baseRuns))]) {
    const diff = json(["diff", base, newFolder]);
    assert.deepEqual([diff.base.files.length, diff.new.files.length, diff.baseTotal], [4, 2, expected.baseTotal]);
    assert.deepEqual(diff.regressions[0].delta, expected.regressions[0].delta);
    const data = await open(newFolder, { base });
    assert.deepEqual(await data.diff(), diff);
  }
  const { stdout } = flamelet(["diff", baseFolder, newFolder]);
  assert.match(
    stdout,
    /^cpu: base 2.51 s \(mean of 4\), new 3.\d+ s \(mean of 2\), .*\nBase: .*base-2.pb.gz, .*\nNew: .*v1-2/,
  );
});

test("what is no recording in a folder is listed, and a damaged recording is an error", async () => {
  const folder = folderOf("untidy", ["v1-1", "v1-2"]);
  const others = {
    "README.md": "# Runs\nSee the wiki.\n",
    "notes.txt": "runs 2\n",
    "meta.json": '{"runs":2}',
    empty: "",
  };
  for (const [name, text] of Object.entries(others)) writeFileSync(join(folder, name), text);
  symlinkSync(folder, join(folder, "loop"));
  const { status, stdout, stderr } = flamelet(["diff", baseFolder, folder, "--json"]);
  assert.deepEqual([status, JSON.parse(stdout).new.files.length], [0, 2]);
  for (const name of [...Object.keys(others), "loop"]) assert.ok(stderr.includes(join(folder, name)), stderr);

  writeFileSync(join(folder, "cut.pb.gz"), readFileSync(go("v1-1")).subarray(0, 9000));
  const whole = readFileSync(await zipOf("whole.zip", asEntries(baseRuns), { level: 0 }));
  writeFileSync(scratch("cut.zip"), whole.subarray(0, 30_000));
  const text = await zipOf("text.zip", [["a.folded", new TextEncoder().encode("main;a 100\n")]], { level: 0 });
  writeFileSync(text, readFileSync(text, "latin1").replace("a 100", "a 900"), "latin1");
  execFileSync("tar", ["cf", scratch("whole.tar"), "-C", baseFolder, "."]);
  writeFileSync(scratch("cut.tar"), readFileSync(scratch("whole.tar")).subarray(0, 30_000));
  mkdirSync(scratch("nothing"));
  for (const [side, message] of [
    [folder, /cut.pb.gz: The gzip data is damaged or cut short/],
    [scratch("cut.zip"), /cut.zip: The archive is damaged/],
    [text, /text.zip\/a.folded: The archive is damaged/],
    [scratch("cut.tar"), /cut.tar.*: The archive is damaged/],
    [scratch("nothing"), /nothing: It holds no recording/],
  ]) {
    const failed = flamelet(["diff", baseFolder, side, "--fail-above", "5"]);
    assert.equal(failed.status, 1, side);
    assert.match(failed.stderr, message);
  }
});

test("an output cannot replace a file of a folder that is read", () => {
  assert.match(flamelet(["report", newFolder, "-o", join(newFolder, "v1-2.pb.gz")]).stderr, /is also an input/);
});

test("a glob after --base is warned about", () => {
  const { stdout, stderr } = flamelet(["diff", "--base", ...baseRuns.map(go), go("v1-1"), "--markdown"]);
  assert.match(stdout, /^- \*\*A file may be on the wrong side/m);
  assert.match(stderr, /base-2.pprof.gz, .*base-4.pprof.gz are on the new side, but named like the base's .*base-1/);
});

test("--own, --only-own and --same-work have twins in the API, and a report keeps them", async () => {
  const flags = ["--own", "(*Server)", "--own", "/^regexp\\.Must/", "--same-work"];
  const data = await open(newFolder, { base: baseFolder });
  const diff = await data.diff({ own: ["(*Server)", "/^regexp\\.Must/"], sameWork: true });
  assert.deepEqual([diff.scaleKind, diff.scale, diff.regressions[0].name], ["same-work", 0.5, "regexp.MustCompile"]);
  assert.deepEqual(json(["diff", baseFolder, newFolder, ...flags]), diff);
  json(["report", "--base", baseFolder, newFolder, ...flags, "-o", scratch("report.html")]);
  assert.deepEqual(json(["diff", scratch("report.html")]).regressions, diff.regressions);
  assert.ok(
    json(["top", go("v1-1"), "--only-own", "--limit", "0"]).functions.every(({ name }) => name.startsWith("main.")),
  );
  assert.equal(json(["diff", baseFolder, newFolder, "--own", "mian."]).caveats[0].kind, "no-own-code");
  assert.equal(flamelet(["diff", baseFolder, newFolder, "--same-work", "--scale", "share"]).status, 2);
});

test("a redacted snapshot still tells own code from libraries", () => {
  for (const file of ["node-feed-base-1.cpuprofile.gz", "py-logs-base-6.folded.gz", "cpp-index-base-2.perf.txt.gz"]) {
    json(["convert", planted(file), "--to", "snapshot", "--redact", "-o", scratch("redacted")]);
    const ownCosts = (path) =>
      json(["top", path, "--limit", "0"])
        .functions.flatMap(({ own }) => own ?? [])
        .sort();
    assert.deepEqual(ownCosts(scratch("redacted")), ownCosts(planted(file)), file);
  }
});

test("the example workflow's comparison writes a comment and a report, and passes on the gate's status", () => {
  const workflow = readFileSync(join(root, "examples/github-actions/profile.yml"), "utf8");
  const [, script] = /id: compare\n +run: \|\n(.*?)\n\n/s.exec(workflow);
  for (const folder of ["job/bin", "job/profiles"]) mkdirSync(scratch(folder), { recursive: true });
  symlinkSync(command, scratch("job/bin/flamelet"));
  for (const side of ["base", "new"]) symlinkSync(scratch(side), scratch("job/profiles", side));
  const env = {
    PATH: scratch("job/bin") + delimiter + process.env.PATH,
    GITHUB_OUTPUT: "output",
    GITHUB_STEP_SUMMARY: "summary",
  };
  const { status, stderr } = spawnSync("bash", ["-e", "-c", script], { cwd: scratch("job"), env, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  const read = (name) => readFileSync(scratch("job", name), "utf8");
  assert.equal(read("output"), "status=3\n");
  assert.match(read("comment.md"), /^- \*\*main.validatePhone is new code: \+/m);
  assert.equal(json(["diff", scratch("job/report.html")]).regressions[0].name, "main.validatePhone");
});
