import { buildWasm } from "./cmake.mjs";
import { installNodePackages } from "./packages.mjs";
import { buildTools } from "./toolchain.mjs";

/** Installs what is missing, and builds dist/ from what has changed. */
export async function buildProduct() {
  const tools = await buildTools();
  await installNodePackages();
  await buildWasm(tools);
  // Imported late: on a fresh clone the bundler has only just been installed.
  const { bundleAll } = await import("./bundle.mjs");
  await bundleAll(tools.emscripten);
}
