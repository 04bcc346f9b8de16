// Writes the compile database that .clangd points to.
import { buildNative } from "./lib/cmake.mjs";
import { installNodePackages } from "./lib/packages.mjs";
import { buildTools, checkTools } from "./lib/toolchain.mjs";

await installNodePackages();
await buildNative(await buildTools(), await checkTools(), "editor");
console.log("Wrote build/editor/compile_commands.json. Run this again after adding a file.");
