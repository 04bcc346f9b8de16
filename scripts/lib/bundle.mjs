import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { filesIn, fingerprint, unlessDone } from "./files.mjs";
import { licenceTexts } from "./licences.mjs";
import { root } from "./process.mjs";

/** @import { BuildOptions, Plugin } from "esbuild" */

const wasmPath = join(root, "build/wasm/engine.wasm");
const gluePath = join(root, "build/wasm/engine.cjs");
const dist = join(root, "dist");

/**
 * Supplies the modules of web/engine/built.d.ts.
 * @param {Record<string, string>} texts
 * @returns {Plugin}
 */
function builtModules(texts) {
  return {
    name: "built",
    setup(bundler) {
      bundler.onResolve({ filter: /^built:glue$/ }, () => ({ path: gluePath }));
      bundler.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
      bundler.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: texts[path], loader: "text" }));
    },
  };
}

/**
 * @param {string} entry
 * @param {BuildOptions} options
 * @param {Record<string, string>} [texts]
 */
function bundle(entry, options, texts = {}) {
  return build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    loader: { ".css": "text" },
    plugins: [builtModules(texts)],
    logLevel: "warning",
    ...options,
  });
}

// A page on file:// can load classic scripts and nothing else, so the engine and the samples are scripts too.
async function bundlePage() {
  const page = join(dist, "page");
  const worker = await bundle("web/engine/worker.ts", { format: "iife", write: false });
  const texts = {
    "built:worker": worker.outputFiles?.[0]?.text ?? "",
    "built:wasm": gzipSync(readFileSync(wasmPath), { level: 9 }).toString("base64"),
  };
  await bundle("demo/main.ts", { format: "iife", outfile: join(page, "flamelet.js") }, texts);
  copyFileSync(join(root, "demo/index.html"), join(page, "index.html"));

  mkdirSync(join(page, "samples"));
  for (const path of filesIn(["demo/samples"], /(?<!\.md)$/)) {
    const detail = JSON.stringify(readFileSync(join(root, path)).toString("base64"));
    const script = `document.currentScript.dispatchEvent(new CustomEvent("sample", { detail: ${detail} }));\n`;
    writeFileSync(join(page, "samples", `${basename(path)}.js`), script);
  }
}

async function bundleCommandLine() {
  const outfile = join(dist, "cli/flamelet.js");
  await bundle("cli/main.ts", { format: "esm", platform: "node", outfile });
  chmodSync(outfile, 0o755);
  copyFileSync(wasmPath, join(dist, "cli/engine.wasm"));
}

/** @param {string} emscripten its folder */
export async function bundleAll(emscripten) {
  const sources = [...filesIn(["web", "cli", "demo", "scripts"], /\.\w+$/), "package.json", "LICENSE"];
  const inputs = [...sources.map((path) => join(root, path)), wasmPath, gluePath];
  await unlessDone(
    join(dist, ".built"),
    fingerprint(...inputs.flatMap((path) => [path, readFileSync(path)])),
    async () => {
      rmSync(dist, { recursive: true, force: true });
      await Promise.all([bundlePage(), bundleCommandLine()]);
      for (const folder of ["page", "cli"]) writeFileSync(join(dist, folder, "LICENSES.txt"), licenceTexts(emscripten));
    },
  );
}
