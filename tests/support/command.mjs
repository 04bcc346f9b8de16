import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../scripts/lib/process.mjs";

export const command = join(root, "dist/cli/flamelet.js");

export function flamelet(args, input) {
  return spawnSync(process.execPath, [command, ...args], { input, encoding: "utf8" });
}

export function json(args, input) {
  const { status, stdout, stderr } = flamelet([...args, "--json"], input);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}
