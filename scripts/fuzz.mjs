// Runs libFuzzer on each target, or on those that are named: npm run fuzz -- --seconds 60 perf-script
import { spawn } from "node:child_process";
import { mkdirSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildNative } from "./lib/cmake.mjs";
import { installNodePackages } from "./lib/packages.mjs";
import { forEachInParallel, root, stop } from "./lib/process.mjs";
import { buildTools, checkTools } from "./lib/toolchain.mjs";

const { values, positionals } = parseArgs({
  options: { seconds: { type: "string", default: "300" }, jobs: { type: "string" } },
  allowPositionals: true,
});
const inputs = join(root, "tests/fuzz/inputs");
const targets = positionals.length > 0 ? positionals : readdirSync(inputs);

await installNodePackages();
await buildNative(await buildTools(), await checkTools(), "fuzz");

/**
 * Returns true if no input failed. A failing input is saved beside the seeds, where the tests replay it.
 * @param {string} target
 * @returns {Promise<boolean>}
 */
function fuzz(target) {
  const grown = join(root, "build/fuzz/grown", target);
  mkdirSync(grown, { recursive: true });
  const flags = [
    `-max_total_time=${values.seconds}`,
    "-max_len=4096",
    "-timeout=20",
    `-artifact_prefix=${inputs}/${target}/`,
  ];
  const child = spawn(join(root, "build/fuzz/fuzzer"), [...flags, grown, join(inputs, target)], {
    env: { ...process.env, FLAMELET_FUZZ_TARGET: target },
    stdio: ["ignore", "ignore", openSync(`${grown}.log`, "w")],
  });
  return new Promise((resolve) =>
    child.on("exit", (status) => {
      console.log(`${target}: ${/^(Done|SUMMARY).*/m.exec(readFileSync(`${grown}.log`, "utf8"))?.[0]}`);
      resolve(status === 0);
    }),
  );
}

let isClean = true;
await forEachInParallel(
  targets,
  async (target) => {
    isClean = (await fuzz(target)) && isClean;
  },
  values.jobs === undefined ? undefined : Number(values.jobs),
);
if (!isClean) stop("The fuzzer found failing inputs. The logs are in build/fuzz/grown.");
