// The commands that look for a cause: diff, findings and tree, and the flags that shape a profile.
import assert from "node:assert/strict";
import { test } from "node:test";
import { flamelet, json } from "../support/command.mjs";
import { cpuProfile, recording, traces } from "../support/files.mjs";

const verdictsIn = ({ functions }) => new Set(functions.flatMap((row) => [row.verdict, row.selfVerdict]));
const before = recording("before");

test("before against after is one regression, in the lock, and nothing improves", () => {
  const diff = json(["diff", before, cpuProfile]);
  assert.deepEqual(
    diff.regressions.map(({ name, delta }) => [name, delta]),
    [["main.mutexLock", 4_390_000_000]],
  );
  assert.deepEqual(diff.regressions[0].path.slice(-2), ["main.checkDriverAvailability", "main.mutexLock"]);
  assert.deepEqual(verdictsIn(diff), new Set(["more", "noise"]));
  assert.deepEqual(diff.functions.find(({ name }) => name === "main.mutexLock").base, { self: 0, total: 0 });
  assert.ok(
    verdictsIn(json(["diff", before, cpuProfile, "--scale", "share"])).has("less"),
    "shares alone would mislead",
  );
});

test("recordings of the same program differ only by noise", () => {
  const [aa1, aa2] = [recording("aa1"), recording("aa2")];
  for (const sides of [
    [aa1, aa2],
    [before, aa1],
    [aa2, before],
    [aa1, aa1],
    ["--base", before, "--base", aa2, aa1],
  ]) {
    const diff = json(["diff", ...sides, "--fail-above", "0"]);
    assert.deepEqual([verdictsIn(diff), diff.regressions], [new Set(["noise"]), []]);
  }
});

test("two selectors on one file, several recordings a side and a saved diff all point to the lock", () => {
  for (const sides of [
    [cpuProfile, "--base-where", 'region!="eu-north"', "--where", 'region="eu-north"'],
    ["--base", before, "--base", recording("aa1"), "--base", recording("aa2"), cpuProfile],
    [before, cpuProfile, "--scale", "none"],
    [recording("diffbase")],
  ]) {
    assert.deepEqual(
      json(["diff", ...sides]).regressions.map(({ name }) => name),
      ["main.mutexLock"],
    );
  }
});

test("a transform or a grouping does not change the scale, and a label's roots make no regression", () => {
  const { scale } = json(["diff", before, cpuProfile]);
  for (const flags of [
    ["--focus", "main.checkDriverAvailability"],
    ["--by", "package"],
    ["--group-by-label", "region"],
  ]) {
    assert.equal(json(["diff", before, cpuProfile, ...flags]).scale, scale);
  }
  assert.deepEqual(json(["diff", cpuProfile, cpuProfile, "--group-by-label", "file"]).regressions, []);
});

test("the rate scale is the ratio of the durations", () => {
  const seconds = (file) => Number(flamelet(["info", file]).stdout.match(/Duration +([\d.]+) s/)[1]);
  const { scale } = json(["diff", before, cpuProfile, "--scale", "rate"]);
  assert.ok(Math.abs(scale / (seconds(cpuProfile) / seconds(before)) - 1) < 0.01);
});

test("--fail-above exits with 3 past the threshold, and on size alone where noise is unknown", () => {
  assert.equal(flamelet(["diff", before, cpuProfile, "--fail-above", "40"]).status, 3);
  assert.equal(flamelet(["diff", before, cpuProfile, "--fail-above", "80"]).status, 0);
  const status = (percent) =>
    flamelet(["diff", "-", "--unit", "bytes", "--fail-above", percent], "a 50 50\nb 50 60\n").status;
  assert.deepEqual([status("9"), status("11")], [3, 0]);
});

test("Markdown has the totals, the regression and a table, and names stay text", () => {
  const { stdout } = flamelet(["diff", "-", "--markdown"], "main;a|<b>[x](http://e) 100 900\nmain;c 500 500\n");
  const name = String.raw`a\|\<b\>\[x\](http\://e)`;
  assert.ok(
    stdout.startsWith(
      `### after: base 600, new 1,400, scale none ×1.00\n\n- **${name} is slower itself: +800, +133.3% of the base**`,
    ),
    stdout,
  );
  assert.ok(stdout.includes(`|--:|--:|--:|--:|--:|:--|\n| +800 | +800 | +800 | 100 | 900 | ${name} |\n`), stdout);
});

test("findings name the spinning function and the region, and neither in the program without it", () => {
  const { findings } = json(["findings", cpuProfile]);
  assert.deepEqual([findings[0].kind, findings[0].function], ["hottest", "main.mutexLock"]);
  assert.deepEqual(findings.find(({ compare }) => compare).compare, {
    base: 'region!="eu-north"',
    new: 'region="eu-north"',
  });
  assert.deepEqual(
    json(["findings", recording("aa1")]).findings.map(({ kind, compare }) => compare?.new ?? kind),
    ["hottest", 'vehicle="car"'], // only cars check their drivers, in every version
  );
});

test("selectors, transforms and inversion reach the command line", () => {
  assert.equal(json(["top", cpuProfile, "--where", "samples{vehicle=car}"]).total, 918);
  assert.deepEqual(json(["info", cpuProfile, "--focus", "main.mutexLock"]).labels.region, {
    "eu-north": 4_390_000_000,
  });
  assert.equal(json(["top", cpuProfile, "--drop", "mutexlock"]).total, 12_050_000_000 - 4_390_000_000);
  const mine = json(["top", cpuProfile, "--hide-std", "--limit", "0"]);
  assert.deepEqual(
    mine.functions.filter(({ name }) => !name.startsWith("main.")),
    [],
  );
  assert.deepEqual(json(["tree", cpuProfile, "--invert", "--limit", "1"]).nodes, [
    { name: "main.mutexLock", depth: 0, self: 2_820_000_000, total: 2_820_000_000 },
  ]);
});

test("what cannot be done is bad usage, with the cause", () => {
  for (const [args, message] of [
    [["diff", cpuProfile], /needs two sides/],
    [["diff", before, cpuProfile, "--where", "region=mars", "--fail-above", "5"], /nothing was compared/],
    [["diff", before, cpuProfile, "--keep", "zzz", "--fail-above", "5"], /nothing was compared/],
    [["top", cpuProfile, "--where", "service_name=a"], /No sample has the label "service_name"/],
    [["top", cpuProfile, "--where", "region eu"], /at column 8/],
    [["top", cpuProfile, "--merge", "/(/"], /missing closing \)/],
    [["tree", cpuProfile, "--function", "nope"], /no function "nope"/],
    [["info", traces, "--where", "a=b"], /No sample has the label "a"/],
  ]) {
    const { status, stderr } = flamelet(args);
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});

test("a pattern that matches anything matches a value with a line break", () => {
  const thread = { ph: "M", name: "thread_name", pid: 1, tid: 1, args: { name: "a\nb" } };
  const input = JSON.stringify([thread, { ph: "X", name: "f", pid: 1, tid: 1, ts: 0, dur: 5 }]);
  assert.equal(json(["top", "-", "--where", '{thread=~".*"}'], input).total, 5);
  assert.equal(json(["top", "-", "--where", '{thread="a\\nb 1"}'], input).total, 5);
});
