import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { findProgram, root } from "../../scripts/lib/process.mjs";
import { command, flamelet, json } from "../support/command.mjs";
import {
  cpuProfile,
  foldedStacks,
  heapProfile,
  perfScript,
  recording,
  slowerTraces,
  timedOutTrace,
  traces,
} from "../support/files.mjs";
import { hostileNames, hostileStacks, scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();
const stored = (name) => join(root, "tests/fixtures/version-1", name);

function written(name, args, input) {
  const { status, stderr } = flamelet([...args, "-o", scratch(name)], input);
  assert.equal(status, 0, stderr);
  return scratch(name);
}

const numbersIn = (path) => {
  const { format: _, ...info } = json(["info", path]);
  return [info, json(["top", path, "--by", "line", "--limit", "0"])];
};

test("version 1 snapshots and reports open whole", () => {
  assert.deepEqual(numbersIn(stored("profile.flamelet")), numbersIn(heapProfile));
  assert.deepEqual(numbersIn(stored("report.html")), numbersIn(cpuProfile));
  assert.deepEqual(numbersIn(stored("traces.flamelet")), numbersIn(timedOutTrace));
  assert.deepEqual(json(["trace", stored("traces.flamelet")]), json(["trace", timedOutTrace]));
  // The snapshots were made from files in another folder.
  const diffOf = (...files) =>
    JSON.parse(
      JSON.stringify(json(["diff", ...files]), (key, value) =>
        key === "files" ? value.map((path) => basename(path)) : value,
      ),
    );
  assert.deepEqual(diffOf(stored("profile-diff.flamelet")), diffOf(recording("before"), cpuProfile));
  assert.deepEqual(diffOf(stored("traces-diff.flamelet")), diffOf(traces, slowerTraces));
  for (const flags of [[], ["--range", "1..3"]])
    assert.deepEqual(json(["top", stored("timed.flamelet"), ...flags]), json(["top", perfScript, ...flags]));
  const fractions = json(["info", stored("fractions.flamelet")]);
  assert.deepEqual([fractions.format, fractions.metrics[0].total, fractions.warnings.length], ["snapshot", -0.75, 1]);
  assert.equal(
    flamelet(["convert", stored("fractions.flamelet"), "--to", "folded", "-o", "-"]).stdout,
    "a;b_[k] 0.25\na;c_[j] -1\n",
  );
});

test("a report is read as data, however it was saved, and one that is cut short is refused", () => {
  const text = readFileSync(written("cpu.html", ["report", cpuProfile]), "utf8");
  for (const bytes of [
    Buffer.from(text.replaceAll("\n", "\r\n")),
    Buffer.from(`\ufeff${text}`),
    Buffer.from(`\ufeff${text}`, "utf16le"),
  ])
    assert.equal(json(["top", "-"], bytes).total, 12_050_000_000);
  assert.match(flamelet(["top", "-"], text.slice(0, -500)).stderr, /cut short/);
});

test("a snapshot of any length survives being text in a report", async () => {
  const { open } = await import("../../dist/lib/node.js");
  const dataset = await open("a;b 1\n");
  for (let length = 0; length < 16; length++) {
    const copy = await open(await dataset.report({ note: "abcdefghijklmnop".slice(0, length) }));
    assert.equal((await copy.top()).total, 1);
  }
});

test("a report is at most 1 MB more than its data", () => {
  for (const path of [cpuProfile, foldedStacks, traces]) {
    const text = readFileSync(written("size.html", ["report", path]), "utf8");
    const [data] = text.match(/(?<=id="flamelet-data">)[^<]*/);
    assert.ok(Buffer.byteLength(text) - data.length <= 1_000_000, `${Buffer.byteLength(text) - data.length} bytes`);
  }
});

test("two snapshots are compared, each with all the recordings in it", () => {
  const base = written("base.flamelet", ["convert", recording("before"), recording("aa1"), "--to", "snapshot"]);
  const next = written("new.flamelet", ["convert", cpuProfile, "--to", "snapshot"]);
  assert.deepEqual(
    json(["diff", base, next]),
    json(["diff", "--base", recording("before"), "--base", recording("aa1"), cpuProfile]),
  );
});

test("pprof keeps every metric, label and line, and folded what is filtered", () => {
  assert.deepEqual(numbersIn(written("heap.pb.gz", ["convert", heapProfile, "--to", "pprof"])), numbersIn(heapProfile));
  const where = ["--where", 'region="eu-north"', "--hide-std"];
  const folded = written("eu.folded", ["convert", cpuProfile, "--to", "folded", ...where]);
  assert.deepEqual(json(["top", folded]).functions, json(["top", cpuProfile, ...where]).functions);
});

test("go tool pprof reads the export as it reads the original", {
  skip: !findProgram("go") && "Go is not installed",
}, () => {
  const topOf = (path) => {
    const { status, stdout, stderr } = spawnSync(
      "go",
      ["tool", "pprof", "-symbolize=none", "-top", "-lines", "-tagfocus=vehicle=car", path],
      { encoding: "utf8", env: { ...process.env, CGO_ENABLED: "0" } },
    );
    assert.equal(status, 0, stderr);
    return stdout.slice(stdout.indexOf("Showing")).replace(/ \((partial-)?inline\)/g, "");
  };
  const expected = topOf(cpuProfile);
  assert.match(expected, /main\.mutexLock/);
  assert.equal(topOf(written("cpu.pb.gz", ["convert", cpuProfile, "--to", "pprof"])), expected);
});

test("a redacted report has no label value or path, in its data or its picture, and the same regression", () => {
  const sides = ["--base-where", 'region!="eu-north"', "--where", 'region="eu-north"'];
  const path = written("redacted.html", ["report", cpuProfile, ...sides, "--redact"]);
  const page = readFileSync(path, "utf8").replace(/<script.*?<\/script>/gs, "");
  const data = gunzipSync(readFileSync(written("redacted.flamelet", ["convert", path, "--to", "snapshot"]))).toString(
    "latin1",
  );
  for (const text of [page, data]) assert.doesNotMatch(text, /eu-north|rideshare|main\.go|proc\.go|\/src\//);
  assert.deepEqual(
    json(["diff", path]).regressions,
    json(["diff", cpuProfile, ...sides]).regressions.map((row) => ({ ...row, file: "file2.go" })),
  );
});

test("the diff of a snapshot has the filter that it was saved with", () => {
  const sides = [cpuProfile, "--base", recording("before"), "--where", 'vehicle="bike"'];
  const path = written("bikes.flamelet", ["convert", ...sides, "--to", "snapshot"]);
  assert.deepEqual(json(["diff", path]), json(["diff", ...sides]));
  assert.match(flamelet(["top", path]).stderr, /holds two sides/);
});

test("an export that holds nothing says so", () => {
  assert.match(
    flamelet(["convert", cpuProfile, "--focus", "zzz", "--to", "folded", "-o", "-"]).stderr,
    /view is empty/,
  );
});

test("names stay text in CSV, Markdown and the terminal", () => {
  const csv = readFileSync(written("names.csv", ["convert", "-", "--to", "csv"], hostileStacks), "utf8");
  assert.ok(csv.includes(`\r\n"'${hostileNames[2]}",`));
  const grown = hostileStacks.replace(/ (\d+)$/gm, " 0 $1000").concat("main;steady 5000 5000\n");
  const markdown = flamelet(["diff", "-", "--markdown"], grown).stdout;
  assert.ok(markdown.includes("\\<img src=x onerror=window.pwned=1\\>") && markdown.includes("=cmd\\|"));
  assert.doesNotMatch(markdown, /(?<!\\)</);
  for (const text of [csv, markdown, flamelet(["top", "-"], hostileStacks).stdout])
    assert.ok(!text.includes("\u001b") && text.includes("u001b"));
});

test("output is never written over an input, under any name", () => {
  writeFileSync(scratch("in.folded"), "a 1\n");
  symlinkSync(scratch("in.folded"), scratch("link.folded"));
  const input = openSync(scratch("in.folded"), "r");
  const redirected = spawnSync(process.execPath, [command, "report", "-", "-o", scratch("in.folded")], {
    stdio: [input],
    encoding: "utf8",
  });
  closeSync(input);
  for (const { status, stderr } of [
    redirected,
    flamelet(["convert", scratch("in.folded"), "--to", "svg", "-o", scratch("link.folded")]),
    flamelet(["report", foldedStacks, "--base", scratch("link.folded"), "-o", scratch("in.folded")]),
  ]) {
    assert.equal(status, 2);
    assert.match(stderr, /is also an input/);
  }
  assert.equal(readFileSync(scratch("in.folded"), "utf8"), "a 1\n");
});

test("output is written whole or not at all", () => {
  writeFileSync(scratch("kept.html"), "before");
  const before = readdirSync(scratch());
  assert.equal(flamelet(["report", "-", "-o", scratch("kept.html")], "not a profile").status, 1);
  assert.equal(flamelet(["report", cpuProfile, "--metric", "nope", "-o", scratch("kept.html")]).status, 2);
  const limited = spawnSync(
    "sh",
    [
      "-c",
      'trap "" XFSZ; ulimit -f 64; exec "$@"',
      "sh",
      process.execPath,
      command,
      "report",
      cpuProfile,
      "-o",
      scratch("kept.html"),
    ],
    { encoding: "utf8" },
  );
  assert.match(limited.stderr, /could not be written/);
  assert.deepEqual([readFileSync(scratch("kept.html"), "utf8"), readdirSync(scratch())], ["before", before]);
  assert.match(flamelet(["report", cpuProfile, "-o", scratch("no/such/folder.html")]).stderr, /could not be written/);
});

test("with no command, a pipe is opened in the browser as a report", () => {
  writeFileSync(scratch("browser"), `#!/bin/sh\nprintf %s "$1" > "${scratch("opened")}"\n`, { mode: 0o755 });
  const run = (BROWSER) =>
    spawnSync(process.execPath, [command, "-"], {
      input: "a;b 7\n",
      encoding: "utf8",
      env: { ...process.env, BROWSER, TMPDIR: scratch() },
    });
  const { status, stdout } = run(scratch("browser"));
  const path = fileURLToPath(readFileSync(scratch("opened"), "utf8"));
  assert.deepEqual([status, stdout, json(["top", path]).total], [0, `${path}\n`, 7]);
  assert.equal(statSync(join(path, "..")).mode & 0o77, 0);
  const without = run(scratch("no-browser"));
  assert.ok(existsSync(without.stdout.trim()));
  assert.match(without.stderr, /No browser could be started/);
});

test("progress shows on a terminal, and only there", { skip: process.platform !== "linux" }, () => {
  const pipeline = `(yes 'a;b 1' | head -c 600000; sleep 1; yes 'a;b 1' | head -c 600000) | "${process.execPath}" "${command}" top -`;
  const onTerminal = spawnSync("script", ["-qec", pipeline, "/dev/null"], { encoding: "utf8" }).stdout;
  assert.ok(
    onTerminal.includes("\rReading standard input") && onTerminal.includes("\r\u001b[Ksamples: 200,000"),
    onTerminal,
  );
  assert.equal(spawnSync("sh", ["-c", pipeline], { encoding: "utf8" }).stderr, "");
});
