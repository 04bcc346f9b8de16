import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";

const start = join(root, "scripts/start.mjs");

test("with no toolchain, one short message says how to get one", (context) => {
  const empty = mkdtempSync(join(tmpdir(), "flamelet-"));
  context.after(() => rmSync(empty, { recursive: true }));
  const { status, stderr } = spawnSync(process.execPath, [start], {
    env: { PATH: empty, FLAMELET_CACHE: empty },
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.match(stderr, /^.*micromamba, mamba, conda or an activated emsdk.*\n.*https:.*\n$/);
});

test("npm start rebuilds nothing that is up to date, and serves the page on loopback", async (context) => {
  const server = spawn(process.execPath, [start], { env: { ...process.env, PORT: "0" } });
  context.after(() => server.kill());
  const exited = once(server, "exit");
  let output = "";
  while (!output.includes("Ctrl+C") && server.exitCode === null)
    output += await Promise.race([once(server.stdout, "data"), exited]);
  assert.match(output, /no work to do/);
  const [url] = output.match(/http:\/\/127\.0\.0\.1:\d+\//);
  assert.match(await (await fetch(url)).text(), /<flamelet-viewer sync-url>/);
  assert.equal((await fetch(`${url}..%2f..%2fpackage.json`)).status, 404);
});
