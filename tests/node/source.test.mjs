import assert from "node:assert/strict";
import {
  appendFileSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { open } from "../../dist/lib/node.js";
import { flamelet, json } from "../support/command.mjs";
import {
  planted,
  samplyBinary,
  samplyProfile,
  shopFolder,
  shopProfile,
  shopSeries,
  shopSpans,
  shopSpansProfile,
  slowSpan,
} from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();
const mainGo = readFileSync(join(shopFolder, "main.go"), "utf8");
const HOT_LINE = "total += weights[i*7919%200000]";

function write(path, contents) {
  mkdirSync(dirname(scratch(path)), { recursive: true });
  writeFileSync(scratch(path), contents);
  return scratch(path);
}

const score = (...flags) => json(["source", shopProfile, "--function", "main.score", ...flags]);
const hottestOf = ({ lines }) => lines.toSorted((one, other) => other.total - one.total)[0];

test("source lists a function's lines with their cost and their calls, in the command line and the API", async () => {
  const listing = score("--source", shopFolder);
  const { text, ...hottest } = hottestOf(listing);
  assert.equal(text.trim(), HOT_LINE);
  assert.deepEqual(hottest, {
    line: 30,
    self: 1e7,
    total: 88e7,
    calls: [{ function: "runtime.mapaccess1_fast64", total: 87e7 }],
  });
  assert.deepEqual([listing.file, listing.warnings], ["example.com/shop/svc/main.go", []]);
  assert.match(
    flamelet(["source", shopProfile, "--source", shopFolder]).stdout,
    /10 ms +880 ms +30 +total \+= weights.*→ mapaccess1_fast64 870 ms/,
  );
  assert.deepEqual(
    score().lines.map(({ line, text }) => [line, text]),
    [
      [30, null],
      [31, null],
    ],
  );

  const dataset = await open(shopProfile);
  const asked = [];
  const source = async (path) => asked.push(path) && mainGo;
  assert.deepEqual(await dataset.source({ function: "main.score", source }), listing);
  assert.deepEqual(asked, [listing.file]);
  assert.deepEqual(await dataset.source({ function: "main.score", source: shopFolder }), listing);
  assert.deepEqual(await dataset.source({ function: "main.score" }), score());
  const failed = await dataset.source({ source: () => Promise.reject(new Error("404")) });
  assert.deepEqual(failed.warnings, ["main.go could not be read. 404"]);
});

test("a source file gives the same lines however it was saved", () => {
  const saved = {
    crlf: mainGo.replaceAll("\n", "\r\n"),
    marked: `\ufeff${mainGo}`,
    wide: Buffer.from(`\ufeff${mainGo}`, "utf16le"),
  };
  for (const [name, contents] of Object.entries(saved))
    assert.deepEqual(
      score("--source", dirname(write(`${name}/main.go`, contents))),
      score("--source", shopFolder),
      name,
    );
});

test("an ambiguous match, another version and a missing folder are each reported", () => {
  write("two/a/main.go", mainGo);
  write("two/b/main.go", mainGo);
  assert.match(score("--source", scratch("two")).warnings[0], /ambiguous.*a\/main\.go.*b\/main\.go/);
  write("edited/main.go", "\n".repeat(12) + mainGo);
  assert.match(score("--source", scratch("edited")).warnings[0], /do not fit.*score at line 26/);
  const { status, stderr } = flamelet(["source", shopProfile, "--source", scratch("nowhere")]);
  assert.deepEqual([status, /nowhere: The folder could not be read/.test(stderr)], [1, true]);
});

test("no path in a profile, and no link, leads outside the folder or to a hidden file", () => {
  const secret = write("outside/secret.py", "password = 1\n");
  write("outside/project/.env.py", "password = 2\n");
  write("outside/project/real.py", "fine = 1\n");
  symlinkSync(secret, scratch("outside/project/link.py"));
  symlinkSync(dirname(secret), scratch("outside/project/up"));
  symlinkSync("real.py", scratch("outside/project/alias.py"));
  const paths = [secret, "../secret.py", "up/secret.py", "link.py", ".env.py", "alias.py"];
  const profile = write("paths.folded", paths.map((path, index) => `main (m.py:1);f${index} (${path}:1) 1\n`).join(""));
  flamelet([
    "convert",
    profile,
    "--to",
    "snapshot",
    "--source",
    scratch("outside/project"),
    "-o",
    scratch("paths.flamelet"),
  ]);
  const held = gunzipSync(readFileSync(scratch("paths.flamelet"))).toString();
  assert.deepEqual([held.includes("password"), held.includes("fine = 1")], [false, true]);
});

test("control characters in source do not reach the terminal", () => {
  const folder = dirname(write("escapes/main.go", mainGo.replace(HOT_LINE, "\u001b[2J\u202e")));
  const { stdout } = flamelet(["source", shopProfile, "--source", folder]);
  assert.ok(stdout.includes("\\u001b[2J\\u202e"), stdout);
});

test("a report holds source only when asked, and gives the same listing without the folder", () => {
  const listingIn = (...flags) => {
    assert.equal(flamelet(["report", shopProfile, "-o", scratch("r.html"), ...flags]).status, 0);
    return json(["source", scratch("r.html"), "--function", "main.score"]);
  };
  assert.equal(hottestOf(listingIn()).text, null);
  assert.equal(hottestOf(listingIn("--source", shopFolder, "--redact")).text, null);
  assert.deepEqual(listingIn("--source", shopFolder).lines, score("--source", shopFolder).lines);
  assert.equal(flamelet(["convert", shopProfile, "--to", "svg", "--source", shopFolder, "-o", "-"]).status, 2);
});

test("a binary names a profile's addresses from a path, a folder, an archive's layer, standard input and bytes", async () => {
  const selfOf = ({ functions }) => functions.find(({ name }) => name === "img::histogram").self;
  const flags = ["--metric", "samples"];
  mkdirSync(scratch("run"));
  copyFileSync(samplyProfile, scratch("run/profile.json.gz"));
  copyFileSync(samplyBinary, scratch("run/a.out"));
  assert.equal(selfOf(json(["top", samplyBinary, samplyProfile, ...flags])), 690);
  assert.equal(selfOf(json(["top", scratch("run"), ...flags])), 690);
  assert.equal(
    selfOf(json(["top", samplyProfile, write("render.gz", gzipSync(readFileSync(samplyBinary))), ...flags])),
    690,
  );
  assert.equal(selfOf(json(["top", samplyProfile, "-", ...flags], readFileSync(samplyBinary))), 690);
  assert.equal(selfOf(await (await open([samplyProfile, readFileSync(samplyBinary)])).top({ metric: "samples" })), 690);
  assert.match(flamelet(["top", samplyBinary]).stderr, /render\.elf: This is a program or a library, not a profile/);
});

test("a binary that is larger than the engine's memory opens, since only its tables are read", () => {
  // The section headers are moved behind a hole of 5 GiB, where debug information would be.
  const binary = readFileSync(samplyBinary);
  const headers = binary.subarray(Number(binary.readBigUInt64LE(40)));
  binary.writeBigUInt64LE(5n << 30n, 40);
  const path = write("large", binary);
  truncateSync(path, 5 * 2 ** 30);
  appendFileSync(path, headers);
  assert.equal(json(["top", samplyProfile, path]).functions[1].name, "img::histogram");
});

test("with a profile and spans, --span is that span's samples, also in a report and its exports", async () => {
  flamelet(["report", shopSpans, shopSpansProfile, "-o", scratch("both.html")]);
  for (const files of [
    [shopSpans, shopSpansProfile],
    [shopSpansProfile, shopSpans],
    [scratch("both.html")],
    [shopSpansProfile],
  ])
    assert.equal(json(["top", ...files, "--span", slowSpan]).total, 48e7);
  const dataset = await open(scratch("both.html"));
  const { spans, findings } = await dataset.trace();
  assert.equal((await dataset.top({ span: spans[0].id })).total, 52e7);
  assert.deepEqual(
    [findings[0].span, findings[0].path.at(-1), findings[0].place.line],
    [slowSpan, "main.legacyDiscounts", 36],
  );
  assert.equal((await (await open(await dataset.export("pprof", { span: slowSpan }))).top()).total, 48e7);
  await assert.rejects(dataset.top({ span: "ffff" }), /There is no span "ffff"/);
  assert.match(flamelet(["trace", shopSpans, shopProfile]).stderr, /The profile and the spans share no ids/);
});

test("a series has one step, whose sides give the same regression", async () => {
  const dataset = await open(shopSeries);
  const steps = (await dataset.findings()).findings.filter(({ kind }) => kind === "step");
  assert.deepEqual(
    steps.map((step) => [step.function, step.sides.base.files.length, step.sides.new.files.length]),
    [["main.compress", 12, 8]],
  );
  assert.match(steps[0].title, /^From cpu-13\.pb\.gz on, main\.compress is new code/);
  const compared = await open(await dataset.export("snapshot", { state: { compare: steps[0].sides } }));
  assert.deepEqual(
    (await compared.diff()).regressions.map(({ name }) => name),
    ["main.compress"],
  );
  assert.equal((await compared.top()).addsSides, undefined);
  assert.deepEqual(
    (await dataset.findings({ where: 'file=~".*cpu-0.*"' })).findings.filter(({ sides }) => sides),
    [],
  );
});

test("unchanged runs of a program have no step, in any rotation", async () => {
  // FLAMELET_UNCHANGED_RUNS may name a folder whose subfolders have more, as `base-N`.
  const more = process.env.FLAMELET_UNCHANGED_RUNS;
  const folders = more ? readdirSync(more, { withFileTypes: true }).filter((entry) => entry.isDirectory()) : [];
  const runsIn = (folder, prefix) =>
    readdirSync(folder).flatMap((name) => (name.startsWith(prefix) ? [join(folder, name)] : []));
  const programs = [
    runsIn(planted(""), "go-orders-base-"),
    ...folders.map(({ name }) => runsIn(join(more, name), "base-")),
  ];
  assert.equal(programs[0].length, 6);
  const stepsIn = async (files) =>
    (await (await open(files)).findings()).findings.filter(({ kind }) => kind === "step");
  for (const paths of programs.filter((paths) => paths.length > 0)) {
    assert.deepEqual(await stepsIn(paths), []);
    // Folded stacks have no start time, so their names give the order.
    const stacks = await Promise.all(paths.map(async (path) => (await open(path)).export("folded")));
    for (const shift of stacks.keys())
      assert.deepEqual(
        await stepsIn(stacks.map((data, index) => ({ name: `${(index + shift) % stacks.length}`, data }))),
        [],
      );
  }
});
