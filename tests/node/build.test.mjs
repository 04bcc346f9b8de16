import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { standaloneErrors } from "../../scripts/lib/standalone.mjs";
import { buildTools, checkTools } from "../../scripts/lib/toolchain.mjs";
import { scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();

test("renaming a file that is built for speed fails the release and development builds", async () => {
  const { cmake, ninja, emscripten, libraries, env } = await buildTools();
  const copy = scratch("project");
  for (const name of ["CMakeLists.txt", "CMakePresets.json", "cmake", "core", "wasm"])
    cpSync(join(root, name), join(copy, name), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(copy, "node_modules"));
  renameSync(join(copy, "core/base/string_pool.cpp"), join(copy, "core/base/strings.cpp"));
  for (const preset of ["wasm", "dev"]) {
    const { status, stderr } = spawnSync(
      cmake,
      [`--preset=${preset}`, `-DCMAKE_MAKE_PROGRAM=${ninja}`, `-DLIBRARIES_PREFIX=${libraries}`],
      { cwd: copy, env: { ...process.env, ...env, EMSCRIPTEN: emscripten }, encoding: "utf8" },
    );
    assert.equal(status, 1);
    assert.match(stderr.replace(/\s+/g, " "), /lists core\/base\/string_pool\.cpp, which does not exist/);
  }
});

test("the include check finds a file that relies on another's includes, and skips only what has passed", async () => {
  const folder = scratch("sources");
  mkdirSync(folder);
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const users = ["a.cpp", "b.cpp", "c.cpp", "d.cpp", "e.cpp"];
  write("shared.h", "#include <stddef.h>\n");
  for (const name of users) write(name, '#include "shared.h"\nsize_t size;\n');
  write("lacking.cpp", "size_t size;\n");
  const { compiler } = await checkTools();
  const options = { folder, compiler, flags: [], salt: "", cache: scratch("passes") };
  const failing = async (paths, more) => [...(await standaloneErrors({ ...options, paths, ...more })).keys()].sort();

  for (let run = 0; run < 2; run++) assert.deepEqual(await failing([...users, "lacking.cpp"]), ["lacking.cpp"]);
  assert.deepEqual(await failing(users, { compiler: scratch("no-such-compiler") }), []);
  write("shared.h", "");
  assert.deepEqual(await failing(users), users);
});
