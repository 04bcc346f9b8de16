// Runs every check, or those that are named: npm test -- core browser
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync, readFileSync } from "node:fs";
import { constants, setPriority } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildNative } from "./lib/cmake.mjs";
import { filesIn } from "./lib/files.mjs";
import { checkIncludes, cppFiles, runClangTidy } from "./lib/lint.mjs";
import { installNodePackages } from "./lib/packages.mjs";
import { root, run, stop } from "./lib/process.mjs";
import { buildProduct } from "./lib/product.mjs";
import { actionlintPath, buildTools, checkTools } from "./lib/toolchain.mjs";

const tools = await buildTools();
const checks = await checkTools();
await installNodePackages();

/** @param {string} folder */
function runNodeTests(folder) {
  const files = filesIn([folder], /\.test\.mjs$/);
  run(process.execPath, ["--test", "--test-reporter=spec", "--test-concurrency=1", ...files]);
}

/** @type {Record<string, () => Promise<void>>} */
const steps = {
  async style() {
    run(checks.clangFormat, ["--dry-run", "--Werror", ...cppFiles()]);
    run("npx", ["biome", "ci", "--error-on-warnings"]);
    run("npx", ["tsc"]);
    const actionlint = await actionlintPath();
    if (actionlint) run(actionlint, filesIn([".github/workflows", "examples/github-actions"], /\.yml$/));
    else console.log("There is no actionlint, so the workflows were not checked.");
  },
  async core() {
    await buildNative(tools, checks);
    run(join(root, "build/native/core_tests"), []);
    runNodeTests("tests/core");
  },
  async node() {
    await buildProduct();
    runNodeTests("tests/node");
  },
  async browser() {
    await buildProduct();
    const { testChromiumPath, firefoxPath } = await import("./lib/browser.mjs");
    testChromiumPath();
    firefoxPath();
    runNodeTests("tests/browser");
  },
  async package() {
    await buildProduct();
    runNodeTests("tests/package");
  },
  async includes() {
    await checkIncludes(tools, checks);
  },
  async tidy() {
    await buildNative(tools, checks);
    await runClangTidy(tools, checks);
  },
};

/**
 * Runs steps in a low-priority child process. The returned function waits for them and prints their output.
 * @param {string[]} names
 */
function startAside(names) {
  mkdirSync(join(root, "build"), { recursive: true });
  const log = join(root, "build/aside.log");
  const output = openSync(log, "w");
  const child = spawn(process.execPath, [fileURLToPath(import.meta.url), ...names], {
    stdio: ["ignore", output, output],
  });
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const ended = once(child, "exit");
  process.on("exit", () => child.kill());
  return async () => {
    const [status] = await ended;
    console.log(readFileSync(log, "utf8"));
    if (status !== 0) stop(`Failed: one of ${names.join(", ")}.`);
  };
}

const named = process.argv.slice(2);
// These share no files with the other steps, which often keep only one processor busy.
const aside = named.length === 0 ? ["core", "includes", "tidy"] : [];
const wanted = named.length > 0 ? named : Object.keys(steps);
const finishAside = aside.length > 0 ? startAside(aside) : undefined;
for (const name of wanted.filter((name) => !aside.includes(name))) {
  const step = steps[name] ?? stop(`There is no step "${name}". The steps are: ${Object.keys(steps).join(", ")}.`);
  console.log(`\n== ${name}`);
  const start = performance.now();
  await step();
  console.log(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
}
await finishAside?.();
console.log(`\nAll passed: ${wanted.join(", ")}.`);
