// Runs every check, or those that are named: npm test -- core browser
import { join } from "node:path";
import { buildNative } from "./lib/cmake.mjs";
import { filesIn } from "./lib/files.mjs";
import { cppFiles, runClangTidy } from "./lib/lint.mjs";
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

// The quickest first.
/** @type {Record<string, () => Promise<void>>} */
const steps = {
  async style() {
    run(checks.clangFormat, ["--dry-run", "--Werror", ...cppFiles()]);
    run("npx", ["biome", "ci", "--error-on-warnings"]);
    run("npx", ["tsc"]);
    const actionlint = await actionlintPath();
    if (actionlint) run(actionlint, filesIn([".github/workflows"], /\.yml$/));
    else console.log("There is no actionlint, so the workflow was not checked.");
  },
  async core() {
    await buildNative(tools, checks);
    run(join(root, "build/native/core_tests"), []);
  },
  async node() {
    await buildProduct();
    runNodeTests("tests/node");
  },
  async browser() {
    await buildProduct();
    const { chromiumPath, firefoxPath } = await import("./lib/browser.mjs");
    chromiumPath();
    firefoxPath();
    runNodeTests("tests/browser");
  },
  async package() {
    await buildProduct();
    runNodeTests("tests/package");
  },
  async tidy() {
    await buildProduct();
    await buildNative(tools, checks);
    await runClangTidy(tools, checks);
  },
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(steps);
for (const name of wanted) {
  const step = steps[name] ?? stop(`There is no step "${name}". The steps are: ${Object.keys(steps).join(", ")}.`);
  console.log(`\n== ${name}`);
  const start = performance.now();
  await step();
  console.log(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
}
console.log(`\nAll passed: ${wanted.join(", ")}.`);
