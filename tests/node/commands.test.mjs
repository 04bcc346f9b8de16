// The command line and the API offer the same commands, from one table.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { open } from "../../dist/lib/node.js";
import { flamelet, json } from "../support/command.mjs";
import { cpuProfile, nodeProfile, recording, traces } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();

test("each command in the help is a method that returns what it prints", async () => {
  const calls = {
    info: [[], []],
    top: [[{ limit: 3, by: "file" }], ["--limit", "3", "--by", "file"]],
    tree: [[{ invert: true }], ["--invert"]],
    source: [[{ function: "main.mutexLock" }], ["--function", "main.mutexLock"]],
    search: [["redis", { metric: "errors" }], ["--metric", "errors"], "redis"],
    findings: [[{ where: 'span.error="true"' }], ["--where", 'span.error="true"']],
    diff: [[{ slowest: true }], ["--slowest", "--limit", "0"]],
    trace: [[{ limit: 2 }], ["--limit", "2"]],
  };
  const listed = [...flamelet(["--help"]).stdout.matchAll(/^ {2}flamelet ([a-z]+) /gm)].map(([, name]) => name);
  assert.deepEqual(listed, [...Object.keys(calls), "report", "convert"]);
  for (const [name, [args, flags, ...text]] of Object.entries(calls)) {
    const file = name === "source" ? cpuProfile : traces;
    assert.deepEqual(await (await open(file))[name](...args), json([name, ...text, file, ...flags]), name);
  }
});

test("tree gives a function's callers and callees, and search counts nested matches once", async () => {
  const stacks = "main;walk;walk;read 3\nmain;walk 1\nmain;idle 4\n";
  const { callees } = await (await open(stacks)).tree({ function: "walk" });
  assert.deepEqual([callees[0].total, callees.at(-1).name, callees.at(-1).total], [4, "read", 3]);
  const { hits, covered, total } = json(["search", "WALK", "-"], stacks);
  assert.deepEqual([hits, covered, total], [2, 4, 8]);
  assert.match(flamelet(["search", "walk", "-"], stacks).stdout, /2 hits, covering 4.* \(50\.0%\)/);
  assert.match(flamelet(["search", "nothing", "-"], stacks).stdout, /No function matches/);
  assert.match(flamelet(["search", cpuProfile]).stderr, /needs a text and then a file/);
});

test("a misspelt option is refused with the one that was probably meant", async () => {
  const dataset = await open(cpuProfile);
  await assert.rejects(dataset.top({ wehre: "a=b" }), { message: 'Unknown option "wehre". Did you mean "where"?' });
  await assert.rejects(dataset.trace({ colour: 1 }), /Unknown option "colour". The options are: correctSkew, /);
  const { status, stderr } = flamelet(["top", cpuProfile, "--metrc", "cpu"]);
  assert.equal(status, 2);
  assert.match(stderr, /Unknown option "--metrc". Did you mean "--metric"\?/);
});

test("a comparison's speedscope export opens as that comparison, and a sum of its sides has a warning", () => {
  const path = scratch("sides.json");
  flamelet(["convert", cpuProfile, "--base", recording("before"), "--to", "speedscope", "-o", path]);
  const [direct, again] = [json(["diff", recording("before"), cpuProfile]), json(["diff", path])];
  assert.deepEqual([again.baseTotal, again.newTotal], [direct.baseTotal, direct.newTotal]);
  const [, selector] = /holds two sides.* --where '(.*)'/.exec(flamelet(["top", path]).stderr);
  assert.equal(json(["top", path, "--where", selector]).total, direct.newTotal);
  assert.equal(flamelet(["top", path, "--where", selector]).stderr, "");
  assert.match(flamelet(["convert", path, "--to", "folded", "-o", "-"]).stdout, /^\S+ \d+ \d+$/m);
  assert.doesNotMatch(
    flamelet(["convert", path, "--where", "profile=base", "--to", "folded", "-o", "-"]).stdout,
    / \d+ \d+$/m,
  );
});

test("each result says so if it adds the two sides together", async () => {
  const dataset = await open(cpuProfile, { base: recording("before") });
  const where = `file="${basename(cpuProfile)}"`;
  for (const name of ["info", "top", "tree", "findings"]) {
    assert.equal((await dataset[name]()).addsSides, true, name);
    assert.equal((await dataset[name]({ where })).addsSides, undefined, name);
  }
  assert.equal((await dataset.search("main")).addsSides, true);
  assert.equal((await dataset.diff()).addsSides, undefined);
  // Each selector applies to its own file, unless one file holds both sides.
  const selectors = { baseWhere: "vehicle=car", where: "vehicle=bike" };
  assert.equal((await dataset.diff(selectors)).addsSides, undefined);
  assert.equal((await (await open(recording("diffbase"))).diff(selectors)).addsSides, true);
  assert.equal((await (await open(cpuProfile)).top()).addsSides, undefined);
});

test("the base of a pprof -diff_base file is positive when it is asked for, and in its exports", async () => {
  const ofBase = [recording("diffbase"), "--where", 'pprof::base="true"'];
  const before = json(["info", recording("before")]).metrics;
  assert.deepEqual(json(["top", ...ofBase]), json(["top", recording("before")]));
  // A function that only the base has still shrank.
  const difference = json(["top", recording("diffbase"), "--limit", "0"]);
  assert.ok(difference.functions.some(({ total }) => total < 0));

  const state = { compare: null, selector: ofBase.at(-1) };
  const exported = await (await open(recording("diffbase"))).export("pprof", { state });
  const again = await (await open(exported)).info();
  assert.deepEqual([again.metrics, again.labels["pprof::base"]], [before, undefined]);
});

test("search gives the rows that top gives, with the places that tell raw names apart", async () => {
  const dataset = await open(nodeProfile);
  const { functions } = await dataset.top({ by: "raw", limit: 0 });
  assert.ok(functions.some(({ file }) => file !== undefined));
  assert.deepEqual((await dataset.search("/./", { by: "raw", limit: 0 })).functions, functions);
});

test("a mistyped function, label, option, choice or command is answered with the nearest", () => {
  const lock = /Did you mean "main\.mutexLock"\?/;
  for (const [args, status, expected] of [
    [["tree", cpuProfile, "--function", "mutexLok"], 2, lock],
    [["source", cpuProfile, "--function", "main.mutexlock"], 2, lock],
    [["top", cpuProfile, "--focus", "mutexLock"], 0, lock],
    [["convert", cpuProfile, "--to", "folded", "-o", scratch("none"), "--focus", "mutexLock"], 0, lock],
    [["search", "mutexLcok", cpuProfile], 0, lock],
    [["top", cpuProfile, "--where", "regoin=eu"], 2, /Did you mean "region"\?/],
    [["top", cpuProfile, "--mark"], 2, /Did you mean "--markdown"\?/],
    [["top", cpuProfile, "-limit", "3"], 2, /Did you mean "--limit"\?/],
    [["top", cpuProfile, "--md"], 2, /The options are: /],
    [["top", cpuProfile, "--by", "pacakge"], 2, /Did you mean "package"\?/],
    [["fidnings", cpuProfile], 2, /Did you mean "findings"\?/],
  ]) {
    const result = flamelet(args);
    assert.match(result.stdout + result.stderr, expected);
    assert.equal(result.status, status, args.join(" "));
  }
  assert.equal(flamelet(["top", cpuProfile, "--focus", "main.mutexLock"]).stderr, "");
});

test("trace prints each span's id", () => {
  const { stdout } = flamelet(["trace", traces]);
  for (const { id, service } of json(["trace", traces]).spans)
    assert.match(stdout, new RegExp(`  ${id} +${service}: `));
});

test("top and findings print Markdown, with source places, and a name's markup stays text", () => {
  const top = flamelet(["top", cpuProfile, "--markdown", "--limit", "1"]).stdout.split("\n");
  assert.deepEqual(top.slice(0, 4), [
    "### cpu: 12.1 s in total",
    "",
    "| Self | % | Total | % | Own | % | Function |",
    "|--:|--:|--:|--:|--:|--:|:--|",
  ]);
  assert.equal(top[4], "| 2.82 s | 23.4% | 4.39 s | 36.4% | 4.39 s | 36.4% | main.mutexLock in rideshare/main.go |");
  assert.match(
    flamelet(["findings", cpuProfile, "--markdown"]).stdout,
    /^### cpu.*\n\n- \*\*main\.mutexLock.*\n.*Source: rideshare\/main\.go:\d+/,
  );
  // JFR has lines but no files.
  const ofJava = flamelet(["findings", "tests/fixtures/shop.jfr.gz", "--markdown"]).stdout;
  assert.match(ofJava, /\(line 6\)/);
  assert.doesNotMatch(ofJava, /Source:/);
  for (const command of ["top", "findings"])
    assert.ok(
      flamelet([command, "-", "--markdown"], "main;a|<b>[c](d) 900\n").stdout.includes("a\\|\\<b\\>\\[c\\](d)"),
    );
});
