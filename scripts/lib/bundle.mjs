import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipAsync } from "@gfx/zopfli";
import { build, transform } from "esbuild";
import { filesIn, fingerprint, unlessDone } from "./files.mjs";
import { licenceTexts } from "./licences.mjs";
import { packLzma } from "./lzma.mjs";
import { root, run } from "./process.mjs";

/** @import { BuildOptions, Plugin } from "esbuild" */

const wasmPath = join(root, "build/wasm/engine.wasm");
const gluePath = join(root, "build/wasm/engine.cjs");
const dist = join(root, "dist");

/** @typedef {{platform?: string, texts?: Record<string, string>}} Parts */

/**
 * Supplies the modules of web/engine/built.d.ts, and styles as minified text.
 * @param {Parts} parts
 * @returns {Plugin}
 */
function builtModules({ platform, texts = {} }) {
  return {
    name: "built",
    setup(bundler) {
      bundler.onResolve({ filter: /^built:glue$/ }, () => ({ path: gluePath }));
      bundler.onResolve({ filter: /^built:platform$/ }, () => ({ path: join(root, `web/platforms/${platform}.ts`) }));
      bundler.onResolve({ filter: /^built:report-runtime$/ }, () => ({ path: "./report-runtime.js", external: true }));
      bundler.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
      bundler.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: texts[path], loader: "text" }));
      bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
        contents: (await transform(readFileSync(path), { loader: "css", minify: true })).code,
        loader: "text",
      }));
    },
  };
}

/**
 * @param {string} entry
 * @param {BuildOptions} options
 * @param {Parts} [parts]
 */
async function bundled(entry, options, parts = {}) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    plugins: [builtModules(parts)],
    logLevel: "warning",
    ...options,
  });
  return outputFiles?.[0]?.text ?? "";
}

/**
 * @param {string} path below dist/
 * @param {string | Uint8Array} contents
 */
function write(path, contents) {
  mkdirSync(dirname(join(dist, path)), { recursive: true });
  writeFileSync(join(dist, path), contents);
}

/**
 * Zopfli's gzip is a twentieth smaller than zlib's, and slow enough to be worth keeping.
 * @param {string} name
 * @param {Buffer} bytes
 */
async function packed(name, bytes) {
  const path = join(root, "build", `${name}.gz`);
  await unlessDone(`${path}.done`, fingerprint(bytes), async () =>
    writeFileSync(path, await gzipAsync(bytes, { numiterations: 3 })),
  );
  return readFileSync(path);
}

/**
 * See web/platforms/text-script.ts.
 * @param {string} text
 */
function textScript(text) {
  return `document.currentScript.dispatchEvent(new CustomEvent("text", { detail: ${JSON.stringify(text)} }));\n`;
}

/**
 * The elements that a report has in its head. Its policy allows these two scripts, and no request of any kind.
 * @param {Record<string, string>} texts
 * @param {Uint8Array} engine
 * @param {(bytes: Uint8Array) => string} toBase91
 */
async function reportRuntime(texts, engine, toBase91) {
  const viewer = await bundled("web/entries/report-main.ts", { format: "iife" }, { platform: "report", texts });
  const loader = await bundled("web/entries/report-loader.ts", { format: "iife" });
  const hashes = [loader, viewer].map((code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`);
  const policy = `default-src 'none'; script-src ${hashes.join(" ")} 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  return [
    `<meta data-runtime http-equiv="Content-Security-Policy" content="${policy}">`,
    `<meta data-runtime name="licence" content="Flamelet is under the MIT licence. The npm package flamelet has the licences of what it bundles.">`,
    `<script data-runtime type="text/plain" id="flamelet-viewer">${toBase91(await packed("viewer.js", Buffer.from(viewer)))}</script>`,
    `<script data-runtime type="text/plain" id="flamelet-engine">${toBase91(engine)}</script>`,
    `<script data-runtime>${loader}</script>`,
  ].join("\n");
}

/** @param {import("./toolchain.mjs").BuildTools} tools */
async function bundleEverything(tools) {
  const codec = await bundled("web/engine/base91.ts", { format: "esm" });
  const { toBase91 } = await import(`data:text/javascript,${encodeURIComponent(codec)}`);
  const engine = await packed("engine.wasm", readFileSync(wasmPath));
  const worker = await bundled("web/engine/worker.ts", { format: "iife" });
  const texts = {
    "built:worker": worker,
    "built:wasm": packLzma(readFileSync(wasmPath), tools).toString("base64"),
  };
  const runtime = await reportRuntime(texts, engine, toBase91);

  write("lib/index.js", await bundled("web/entries/browser.ts", { format: "esm" }, { platform: "inline", texts }));
  write(
    "lib/classic.js",
    await bundled("web/entries/browser.ts", { format: "iife", globalName: "Flamelet" }, { platform: "classic", texts }),
  );
  write("lib/split.js", await bundled("web/entries/browser.ts", { format: "esm" }, { platform: "split" }));
  write("lib/worker.js", worker);
  write("lib/engine.wasm", readFileSync(wasmPath));
  write("lib/node.js", await bundled("web/entries/node.ts", { format: "esm", platform: "node" }));
  write("lib/report-runtime.js", `export default ${JSON.stringify(runtime)};\n`);
  write("lib/report-runtime.classic.js", textScript(runtime));
  run("npx", ["tsc", "-p", "tsconfig.types.json"]);

  write("cli/flamelet.js", await bundled("cli/main.ts", { format: "esm", platform: "node" }));
  chmodSync(join(dist, "cli/flamelet.js"), 0o755);

  write("page/flamelet.js", await bundled("demo/main.ts", { format: "iife" }, { platform: "classic", texts }));
  write("page/report-runtime.classic.js", textScript(runtime));
  copyFileSync(join(root, "demo/index.html"), join(dist, "page/index.html"));
  for (const path of filesIn(["demo/samples"], /(?<!\.md)$/))
    write(`page/samples/${basename(path)}.js`, textScript(toBase91(readFileSync(join(root, path)))));
}

/** @param {import("./toolchain.mjs").BuildTools} tools */
export async function bundleAll(tools) {
  const sources = [...filesIn(["web", "cli", "demo", "scripts"], /\.\w+$/), "package.json", "LICENSE"];
  const inputs = [...sources.map((path) => join(root, path)), wasmPath, gluePath];
  await unlessDone(
    join(dist, ".built"),
    fingerprint(...inputs.flatMap((path) => [path, readFileSync(path)])),
    async () => {
      rmSync(dist, { recursive: true, force: true });
      await bundleEverything(tools);
      for (const folder of ["page", "lib"]) write(`${folder}/LICENSES.txt`, licenceTexts(tools));
    },
  );
}
