import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, watch, writeFileSync } from "node:fs";
import { test } from "node:test";
import { command } from "../support/command.mjs";
import { cpuProfile } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();

test("standard output that a full disk cuts short is a failure", () => {
  for (const args of [
    ["convert", cpuProfile, "--to", "speedscope", "-o", "-"],
    ["top", cpuProfile, "--limit", "0"],
    ["--help"],
  ]) {
    const line = ["-c", 'ulimit -f 1; trap "" XFSZ; exec "$@" > "$0"', scratch("cut"), process.execPath, command];
    const { status, stderr } = spawnSync("sh", [...line, ...args], { encoding: "utf8" });
    assert.equal(status, 1, args[0]);
    assert.match(stderr, /The output could not be written/);
  }
});

test("an interrupt leaves no temporary file", async () => {
  const name = "f".repeat(2000);
  const profile = {
    shared: { frames: [{ name }, ...Array.from({ length: 30_000 }, (_, id) => ({ name: `f${id}` }))] },
  };
  const samples = Array.from({ length: 30_000 }, (_, id) => [0, id + 1]);
  writeFileSync(
    scratch("in.json"),
    JSON.stringify({ ...profile, profiles: [{ samples, weights: samples.map(() => 1) }] }),
  );
  mkdirSync(scratch("out"));
  const child = spawn(process.execPath, [
    command,
    "convert",
    scratch("in.json"),
    "--to",
    "folded",
    "-o",
    scratch("out", "big"),
  ]);
  const watcher = watch(scratch("out")).once("change", () => child.kill("SIGINT"));
  await once(child, "exit");
  watcher.close();
  // The write may have won the race, and then the file is whole.
  assert.deepEqual(
    readdirSync(scratch("out")).filter((file) => file !== "big"),
    [],
  );
});
