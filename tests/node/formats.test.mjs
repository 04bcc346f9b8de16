import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { open } from "../../dist/lib/node.js";
import { root } from "../../scripts/lib/process.mjs";
import { command, flamelet, json } from "../support/command.mjs";
import { cpuProfile, foldedStacks, perfScript, pySpyThreads } from "../support/files.mjs";
import { distinctStacks, scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();

async function numbersOf(data, query = {}) {
  const dataset = await open({ name: "wrong.extension", data });
  const [{ format, metrics, warnings }, top] = [await dataset.info(), await dataset.top({ limit: 0, ...query })];
  dataset.dispose();
  return { format, metrics, top, warnings: warnings.map(({ code }) => code) };
}

test("perf script, through a pipe, gives the stacks that were collapsed from it", () => {
  const totals = (args, input) => json(["top", ...args, "--by", "raw", "--limit", "5"], input).functions;
  assert.deepEqual(totals(["-", "--metric", "cpu-clock samples"], gunzipSync(readFileSync(perfScript)))[0], {
    name: "main.mutexLock",
    self: 126,
    total: 130,
    origin: "own",
    own: 130,
  });
  const names = (rows) => rows.map(({ name }) => name);
  assert.deepEqual(names(totals([perfScript])), names(totals([foldedStacks])));
});

test("Node's own profile of a busy function has it on top, for as long as the profile ran", () => {
  const script = "function busy() { let sum = 0; for (let i = 0; i < 2e8; i++) sum += i % 7; return sum; } busy();";
  spawnSync(process.execPath, ["--cpu-prof", "--cpu-prof-name", "own.cpuprofile", "-e", script], { cwd: scratch() });
  const { samples, startTime, endTime } = JSON.parse(readFileSync(scratch("own.cpuprofile"), "utf8"));
  const [time, count] = json(["info", scratch("own.cpuprofile")]).metrics;
  assert.equal(count.total, samples.length);
  assert.ok(time.total > 0 && time.total <= endTime - startTime);
  assert.equal(json(["top", scratch("own.cpuprofile")]).functions[0].name, "busy");
});

test("py-spy's threads are a label, and a speedscope export reads back with the same numbers", async () => {
  assert.equal(Object.keys(json(["info", pySpyThreads]).labels.profile).length, 2);
  const dataset = await open(cpuProfile);
  const costs = ({ functions }) => functions.map(({ name, self, total }) => [name, self, total]);
  const { top } = await numbersOf(await dataset.export("speedscope"));
  assert.deepEqual(costs(top), costs(await dataset.top({ limit: 0 })));
});

test("ranges that meet add up to the whole, and two can be compared", () => {
  const totalIn = (range) => json(["top", perfScript, "--metric", "cpu-clock samples", "--range", range]).total;
  assert.equal(totalIn("..1.5") + totalIn("1.5.."), 419);
  const diff = json(["diff", perfScript, "--metric", "cpu-clock samples", "--base-range", "..1.5", "--range", "1.5.."]);
  assert.deepEqual([diff.baseTotal, diff.newTotal, diff.regressions], [totalIn("..1.5"), totalIn("1.5.."), []]);
  assert.equal(flamelet(["top", perfScript, "--range", "3..1"]).status, 2);
  assert.match(flamelet(["top", cpuProfile, "--range", "1..3"]).stderr, /have neither/);
});

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const savings = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  "UTF-16": utf16,
  "big-endian UTF-16": (text) => utf16(text).swap16(),
  CRLF: (text) => text.replace(/\r?\n/g, "\r\n"),
  "blank lines around it": (text) => `\n\n${text}\n\n`,
  "no last newline": (text) => text.trimEnd(),
  "gzip twice": (text) => gzipSync(gzipSync(text)),
  "gzip in two members": (text) => Buffer.concat([gzipSync(text.slice(0, 50)), gzipSync(text.slice(50))]),
  "a banner": (text) => `$ ./record --all\n[tool] Done, bye.\n${text}`,
};

const seeds = join(root, "tests/fuzz/inputs");
for (const format of readdirSync(seeds).filter(
  (name) => !/pprof|protobuf|msgpack|jfr|pstats|snapshot|selector|view-state|elf|samply-symbols/.test(name),
)) {
  test(`${format} gives the clean file's numbers however it was saved`, async () => {
    const seed = readdirSync(join(seeds, format)).find((name) => name.startsWith("seed"));
    const text = readFileSync(join(seeds, format, seed), "utf8");
    const { warnings: _, ...clean } = await numbersOf(text);
    for (const [name, save] of Object.entries(savings)) {
      const { warnings, ...saved } = await numbersOf(save(text));
      assert.deepEqual(saved, clean, name);
      if (name === "a banner" && !/flamegraph|0x|xctrace|macos/.test(format))
        assert.ok(warnings.includes("skipped-lines"));
    }
  });
}

test("a stack 100,000 deep is read from every format that can hold one", async () => {
  const depths = Array.from({ length: 100_000 }, (_, depth) => depth);
  const nodes = depths.map((id) => ({ id, callFrame: { functionName: "f" }, children: id < 99_999 ? [id + 1] : [] }));
  for (const text of [
    `${"f;".repeat(100_000)} 1\n`,
    `app 1 1.0: cycles:\n${"\t1 f (/x)\n".repeat(100_000)}`,
    JSON.stringify({ nodes, samples: [99_999], timeDeltas: [0], startTime: 0, endTime: 1 }),
    JSON.stringify({
      shared: { frames: [{ name: "f" }] },
      profiles: [{ samples: [depths.map(() => 0)], weights: [1] }],
    }),
    JSON.stringify(depths.map(() => ({ ph: "X", pid: 1, name: "f", ts: 0, dur: 1 }))),
  ]) {
    const dataset = await open({ data: text });
    assert.deepEqual((await dataset.top()).functions, [{ name: "f", self: 1, total: 1, origin: "own", own: 1 }]);
    const svg = new TextDecoder().decode(await dataset.export("svg", { state: { view: "time" } }));
    assert.equal(svg.split("<title>f ").length - 1, 100_000);
    dataset.dispose();
  }
});

test("past a limit, the refusal names it", () => {
  const refusalOf = (input) => flamelet(["info", "-"], input).stderr;
  const megabyte = (text) => gzipSync(text.repeat(2 ** 20));
  assert.match(refusalOf(Buffer.concat(Array(130).fill(megabyte("a")))), /longer than the limit of 128 MiB/);
  assert.match(
    refusalOf(gzipSync(Buffer.concat(Array(200).fill(megabyte(`${" ".repeat(7)}\n`))))),
    /limit of 1100 times its size/,
  );
  assert.match(refusalOf(`{"a":${"[".repeat(2000)}`), /limit of 1024 levels/);
});

test("running out of memory is called that, and is not blamed on the file", () => {
  const { status, stderr } = spawnSync(process.execPath, ["--wasm-max-mem-pages=400", command, "top", "-"], {
    input: distinctStacks(),
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.match(stderr, /ran out of memory: the system would give it no more than \d\d MiB\.\n$/);
});

test("wherever memory runs out, the message says so", () => {
  const input = distinctStacks().slice(0, 4_000_000);
  for (const pages of [260, 330, 420, 520, 640]) {
    const args = [`--wasm-max-mem-pages=${pages}`, command, "convert", "-", "--to", "speedscope", "-o", "-"];
    const { status, stderr } = spawnSync(process.execPath, args, { input, encoding: "utf8", maxBuffer: 2 ** 27 });
    if (status !== 0) assert.match(stderr, /ran out of memory: the system would give it no more than/);
  }
});

test("an OTLP time that is written as floating point keeps every digit that the file has", () => {
  const span = `{"traceId":"${"a".repeat(32)}","spanId":"${"b".repeat(16)}","name":"f",
    "startTimeUnixNano":1.700000000000000005e18,"endTimeUnixNano":1700000000000000090.0}`;
  const file = `{"resourceSpans":[{"scopeSpans":[{"spans":[${span}]}]}]}`;
  const { stdout, stderr } = flamelet(["convert", "-", "--to", "folded", "-o", "-"], file);
  assert.equal(String(stdout), "(no service): f 85\n");
  assert.match(stderr, /floating point may have lost digits/);
});
