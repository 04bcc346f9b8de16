// perf.data on the command line. A stand-in is the only program on the PATH, so these need no perf.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { perfData, tarred, writeFolder } from "../support/archives.mjs";
import { command, json } from "../support/command.mjs";
import { perfScript } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();
const text = gunzipSync(readFileSync(perfScript));
const { total } = json(["top", perfScript]);
const hostileName = "-x $(touch pwned); 'a'";

writeFolder(scratch(), [
  [
    "bin/perf",
    `#!${process.execPath}
    const fs = require("node:fs");
    fs.writeFileSync("arguments", JSON.stringify(process.argv.slice(2)));
    const { OUTPUT = "text", ERRORS = "", STATUS = 0, LINGERS } = process.env;
    if (OUTPUT) process.stdout.write(fs.readFileSync(OUTPUT));
    process.stderr.write(ERRORS);
    process.exitCode = Number(STATUS);
    if (LINGERS) setTimeout(() => {}, 60_000);`,
  ],
  ["text", text],
  ["binary", Buffer.alloc(200_000, "\0\x01\xff")],
  ["recording", perfData],
  [hostileName, perfData],
  ["runs/1", perfData],
  ["runs/more/2", perfData],
  ["runs/perf.data", text],
  ["packed.gz", gzipSync(perfData)],
  ["packed.tar", await tarred([["perf.data", perfData]])],
]);
chmodSync(scratch("bin/perf"), 0o755);
beforeEach(() => rmSync(scratch("arguments"), { force: true }));

function run(args, env, input) {
  const options = { cwd: scratch(), env: { PATH: scratch("bin"), ...env }, input, encoding: "utf8", timeout: 30_000 };
  return spawnSync(process.execPath, [command, ...args], options);
}

function assertFails(result, message) {
  assert.match(result.stderr, message);
  assert.deepEqual([result.status, result.stdout], [1, ""]);
}

test("perf script reads a file that starts with PERFILE2, whatever its name", () => {
  for (const name of ["recording", hostileName]) {
    const { stdout, stderr } = run(["top", "--json", "--", name]);
    assert.deepEqual([stderr, JSON.parse(stdout).total], ["", total]);
    assert.deepEqual(JSON.parse(readFileSync(scratch("arguments"))), ["script", "-i", scratch(name)]);
  }
});

test("perf.data in a folder is a recording of its side, and of a report", () => {
  assert.equal(run(["report", "--base", "runs", "recording", "-o", "diff.html"]).stderr, "");
  const { base, baseTotal } = json(["diff", scratch("diff.html")]);
  assert.deepEqual([base.files.length, baseTotal], [3, 3 * total]);
});

test("a missing perf is named, also for a folder", () => {
  for (const path of ["recording", "runs"])
    assertFails(run(["top", path], { PATH: scratch("runs") }), /perf is not on the PATH.*perf script -i/);
});

test("perf's error is passed on, safe for a terminal, even after some output", () => {
  for (const OUTPUT of ["", "text"]) {
    const result = run(["top", "runs"], { OUTPUT, ERRORS: "bad\n\x1b[2Jheader\n", STATUS: 3 });
    assertFails(result, /^flamelet: runs\/1: perf script failed \(exit status 3\): bad \\u001b\[2Jheader\n$/);
  }
  assertFails(run(["top", "recording"], { OUTPUT: "" }), /recording: perf script printed no samples/);
});

test("what perf says while it succeeds is a warning", () => {
  const { status, stderr } = run(["top", "recording"], { ERRORS: "lost 5 chunks!\n" });
  assert.deepEqual([status, stderr], [0, "flamelet: warning: recording: perf script said: lost 5 chunks!\n"]);
});

test("perf is ended when its output is refused", () => {
  assertFails(run(["top", "recording"], { OUTPUT: "binary", LINGERS: "1" }), /binary data/);
});

test("perf is not run on standard input, a compressed file or an archive", () => {
  for (const path of ["-", "packed.gz", "packed.tar"])
    assertFails(run(["top", path], {}, perfData), /This is a perf.data file.*perf script -i/);
  assert.equal(existsSync(scratch("arguments")), false);
});
