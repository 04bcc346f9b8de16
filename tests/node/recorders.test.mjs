// Real recordings, with the figures that their recorders' own tools give: jfr print, pstats and callgrind_annotate.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "../../dist/lib/node.js";
import { root } from "../../scripts/lib/process.mjs";
import { flamelet, json } from "../support/command.mjs";
import { scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();
const fixture = (name) => join(root, "tests/fixtures", `${name}.gz`);
const seeds = join(root, "tests/fuzz/inputs");

const expectations = [
  ["shop.jfr", "samples", 222, "Shop.price", 42],
  ["shop.jfr", "alloc_space", 6859993152, "java.util.regex.Pattern$BitClass.<init>", 1140642176],
  ["shop.jfr", "lock_time", 12895401744, "Shop$Inventory.reserve", 12895401744],
  ["etl.prof", "time", 2011210799, "dedupe", 636040472],
  ["render.callgrind", "Ir", 21231318, "img::histogram", 13201191],
  ["blog.xdebug", "time", 153755690, "php::usleep", 143820200],
  ["sessions.heapprofile", "inuse_space", 59630328, "openSession", 5644968],
  ["goroutines.txt", "goroutine", 521, "main.subscribe", 500],
];
for (const [file, metric, total, name, self] of expectations) {
  test(`${file} has its tool's figures for ${metric}`, () => {
    const top = json(["top", fixture(file), "--metric", metric, "--limit", "0"]);
    assert.equal(top.total, total);
    assert.equal(top.functions.find((row) => row.name === name)?.self, self);
  });
}

test("the first finding about a function names the user's own code", () => {
  for (const [file, name] of [
    ["shop.jfr", "Shop.validate"],
    ["etl.prof", "parse_row"],
    ["render.callgrind", "img::histogram"],
    ["blog.xdebug", "Repo->query"],
    ["sessions.heapprofile", "serve"],
    ["goroutines.txt", "main.subscribe"],
    ["goroutines-sigquit.txt", "main.main.func1"],
  ])
    assert.equal(json(["findings", fixture(file)]).findings.find(({ kind }) => kind === "hottest").function, name);
});

test("samply's addresses are listed under their binaries, and a finding asks for symbols", () => {
  const [first, ...others] = json(["findings", fixture("render.samply.json")]).findings;
  assert.deepEqual([first.kind, first.function, others], ["unknown-frames", "[render]", []]);
});

test("two dumps of a deadlocked JVM name each waiting thread once, in a report too, and not when filtered out", async () => {
  const dataset = await open(await (await open(fixture("deadlock.jstack.txt"))).report());
  const [{ title, detail }] = (await dataset.findings()).findings;
  assert.equal(title, "Deadlock: 4 threads will never get a lock");
  assert.match(
    detail,
    /transfer-1 waits in Bank\.transfer \(Bank\.java:11\) for a java\.lang\.Object held by transfer-2/,
  );
  assert.match(detail, /audit-2 waits in Bank\.audit \(Bank\.java:14\) for a .*ReentrantLock.* held by audit-1/);
  assert.equal((await dataset.top({ where: '{dump="2"}' })).total, 10);
  const { findings } = await dataset.findings({ where: '{thread="main"}' });
  assert.ok(findings.every(({ kind }) => kind !== "deadlock"));
});

test("ranges of a JFR recording add up in every metric, and its labels pick allocations by class", () => {
  for (const metric of ["samples", "alloc_space", "lock_time"]) {
    const totalIn = (range) => json(["top", fixture("shop.jfr"), "--metric", metric, "--range", range]).total;
    const whole = json(["top", fixture("shop.jfr"), "--metric", metric]).total;
    assert.ok(totalIn("..3") > 0 && totalIn("3..") > 0 && Math.abs(totalIn("..3") + totalIn("3..") - whole) < 1e-3);
  }
  assert.ok(json(["info", fixture("shop.jfr"), "--metric", "alloc_space"]).labels.class["boolean[]"] > 1e9);
});

test("every format can be compared with itself, and nothing changes", () => {
  for (const file of ["shop.jfr", "etl.prof", "render.callgrind", "sessions.heapprofile", "render.samply.json"]) {
    const { baseTotal, newTotal, regressions } = json(["diff", fixture(file), fixture(file)]);
    assert.deepEqual([baseTotal, regressions], [newTotal, []], file);
  }
});

test("a diff of call edges names the function that grew, and says that paths are estimated", () => {
  const recording = (name, cost) => {
    const calls = `cfn=parse\ncalls=1 1\n2 ${cost}\ncfn=draw\ncalls=1 1\n3 5000\n`;
    writeFileSync(scratch(name), `events: Ir\nfn=main\n1 4000\n${calls}fn=parse\n1 ${cost}\nfn=draw\n1 5000\n`);
    return scratch(name);
  };
  const { regressions, caveats } = json(["diff", recording("a", 1000), recording("b", 3000)]);
  assert.deepEqual(
    regressions.map((row) => row.name),
    ["parse"],
  );
  assert.ok(caveats.some(({ kind }) => kind === "estimated-paths"));
  assert.match(flamelet(["tree", scratch("a")]).stdout, /Paths are estimated/);
});

test("Pyroscope's diff opens as a comparison", () => {
  const { baseTotal, newTotal } = json(["diff", join(seeds, "pyroscope/seed-double")]);
  assert.deepEqual([baseTotal, newTotal], [5, 8]);
});

test("in a folder, files that only look like a format are skipped and listed", () => {
  mkdirSync(scratch("folder"));
  copyFileSync(fixture("etl.prof"), scratch("folder/etl.prof.gz"));
  writeFileSync(scratch("folder/pull.json"), '{"head":{"ref":"main"}}');
  writeFileSync(scratch("folder/logo.svg"), '<svg><rect x="1"/></svg>');
  const { format, warnings } = json(["info", scratch("folder")]);
  assert.equal(format, "pstats");
  assert.equal(warnings.find(({ code }) => code === "skipped-file").count, readdirSync(scratch("folder")).length - 1);
});
