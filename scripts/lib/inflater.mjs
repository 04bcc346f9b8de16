import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./process.mjs";

/** The members of `Zlib` in web/codecs/gunzip.ts. */
const USED = [
  "memory",
  "malloc",
  "free",
  "inflate_new",
  "inflate_init_gzip",
  "inflate_process",
  "inflate_last_consumed",
  "inflate_end",
];

/**
 * zip.js's build of zlib, without what only compresses or encrypts. Hex packs to three quarters of what base64 does.
 * @param {import("./toolchain.mjs").BuildTools} tools
 */
export function inflaterInHex({ env, emscripten }) {
  const options = { env: { ...process.env, ...env }, encoding: /** @type {const} */ ("utf8") };
  const binaryen = execFileSync(join(emscripten, "em-config"), ["BINARYEN_ROOT"], options).trim();
  const [graph, output] = [join(root, "build/inflater.json"), join(root, "build/inflater.wasm")];
  writeFileSync(graph, JSON.stringify(USED.map((name) => ({ name: `used ${name}`, export: name, root: true }))));
  const whole = join(root, "node_modules/@zip.js/zip.js/dist/zip-module.wasm");
  const features = ["bulk-memory", "sign-ext", "simd", "nontrapping-float-to-int"].map((name) => `--enable-${name}`);
  execFileSync(join(binaryen, "bin/wasm-metadce"), [whole, "--graph-file", graph, "-o", output, ...features]);
  return readFileSync(output, "hex");
}
