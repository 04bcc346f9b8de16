import { cppFiles } from "./lib/lint.mjs";
import { installNodePackages } from "./lib/packages.mjs";
import { run } from "./lib/process.mjs";
import { checkTools } from "./lib/toolchain.mjs";

await installNodePackages();
run((await checkTools()).clangFormat, ["-i", ...cppFiles()]);
run("npx", ["biome", "check", "--write"]);
