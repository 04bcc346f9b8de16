import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { gzipAsync } from "@gfx/zopfli";
import { build, transform } from "esbuild";
import { filesIn, fingerprint, unlessDone } from "./files.mjs";
import { inflaterInHex } from "./inflater.mjs";
import { licenceTexts } from "./licences.mjs";
import { root, run } from "./process.mjs";

/** @import { BuildOptions, Plugin } from "esbuild" */
/** @import { BuildTools } from "./toolchain.mjs" */

const dist = join(root, "dist");
/** A copy of Emscripten's JavaScript glue for the module in dist/, release or development. Tests import it too. */
const gluePath = join(root, "build/engine.cjs");

/** @typedef {{platform?: string, texts?: Record<string, string>}} Parts */

/**
 * What differs between a release and a development build.
 * @typedef {object} Mode
 * @property {string} engine the folder that has engine.wasm and engine.cjs
 * @property {BuildOptions} options
 * @property {(name: string, bytes: Buffer) => Promise<Buffer>} pack
 * @property {number} xzLevel for a report's viewer and engine
 */

/** @type {Mode} */
const RELEASE = { engine: join(root, "build/wasm"), options: {}, pack: packTightly, xzLevel: 9 };

/** @type {Mode} */
const DEVELOPMENT = {
  engine: join(root, "build/dev"),
  options: { minify: false, sourcemap: "inline" },
  pack: async (_, bytes) => gzipSync(bytes, { level: 1 }),
  xzLevel: 0,
};

/** @type {BuildOptions} */
const NODE_MODULE = {
  format: "esm",
  platform: "node",
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
};

/**
 * Node starts CommonJS sooner, since importing one of its own modules loads all that the module could ever need.
 * @type {BuildOptions}
 */
const NODE_SCRIPT = {
  format: "cjs",
  platform: "node",
  define: { "import.meta.url": "ownUrl" },
  banner: { js: '"use strict"; const ownUrl = require("node:url").pathToFileURL(__filename);' },
};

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
 * Leaves out zip.js's ciphers and web workers, which web/codecs/zip.ts never reaches. They are 6 KB gzipped.
 * @type {Plugin}
 */
const leanZip = {
  name: "lean-zip",
  setup(bundler) {
    const filter = /\/(aes-crypto-stream|zip-crypto-stream|codec-worker-web)\.js$/;
    bundler.onResolve({ filter }, () => ({ path: "nothing", namespace: "left-out" }));
    bundler.onLoad({ filter: /./, namespace: "left-out" }, () => ({ contents: "module.exports = {};" }));
  },
};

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
    plugins: [builtModules(parts), leanZip],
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
 * Zopfli's gzip is 5% smaller than zlib's. It is slow, so the result is cached.
 * @param {string} name
 * @param {Buffer} bytes
 */
async function packTightly(name, bytes) {
  const path = join(root, "build", `${name}.gz`);
  await unlessDone(`${path}.done`, fingerprint(bytes), async () =>
    writeFileSync(path, await gzipAsync(bytes, { numiterations: 3 })),
  );
  return readFileSync(path);
}

/**
 * Packs with Python's lzma, since Emscripten needs Python anyway. The settings suit code whose parts are not aligned.
 * @param {BuildTools} tools
 * @param {number} level
 * @param {Uint8Array} bytes
 */
function packAsXz({ env }, level, bytes) {
  const filter = `{"id": lzma.FILTER_LZMA2, "preset": ${level}, "dict_size": 2 << 20, "pb": 0, "lc": 4}`;
  const script = `import lzma, sys; sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), check=lzma.CHECK_CRC32, filters=[${filter}]))`;
  return execFileSync(env.EMSDK_PYTHON ?? process.env.EMSDK_PYTHON ?? "python3", ["-c", script], {
    input: bytes,
    maxBuffer: Infinity,
  });
}

/**
 * Wraps text in a script, so that a page at a file: URL can load it. See web/platforms/text-script.ts.
 * @param {string} text
 */
function textScript(text) {
  return `document.currentScript.dispatchEvent(new CustomEvent("text", { detail: ${JSON.stringify(text)} }));\n`;
}

/**
 * Returns the elements for a report's <head>. The CSP allows only the loader and the viewer, and no network request.
 * @param {Record<string, string>} texts
 * @param {Uint8Array} engine
 * @param {(bytes: Uint8Array) => string} pack
 */
async function reportRuntime(texts, engine, pack) {
  const viewer = await bundled("web/entries/report-main.ts", { format: "iife" }, { platform: "report", texts });
  const loader = await bundled("web/entries/report-loader.ts", { format: "iife" });
  const hashes = [loader, viewer].map((code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`);
  const policy = `default-src 'none'; script-src ${hashes.join(" ")} 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  return [
    `<meta data-runtime http-equiv="Content-Security-Policy" content="${policy}">`,
    `<meta data-runtime name="licence" content="Flamelet is under the MIT licence. The npm package flamelet has the licences of what it bundles.">`,
    `<script data-runtime type="text/plain" id="flamelet-viewer">${pack(Buffer.from(viewer))}</script>`,
    `<script data-runtime type="text/plain" id="flamelet-engine">${pack(engine)}</script>`,
    `<script data-runtime>${loader}</script>`,
  ].join("\n");
}

/**
 * @param {BuildTools} tools
 * @param {Mode} mode
 */
async function bundleEverything(tools, mode) {
  /** @type {typeof bundled} */
  const bundle = (entry, options, parts) => bundled(entry, { ...mode.options, ...options }, parts);
  // This also removes the stamp that marks dist/ as a release.
  rmSync(dist, { recursive: true, force: true });
  copyFileSync(join(mode.engine, "engine.cjs"), gluePath);
  const wasm = readFileSync(join(mode.engine, "engine.wasm"));

  const codec = await bundled("web/codecs/base91.ts", { format: "esm" });
  const { toBase91 } = await import(`data:text/javascript,${encodeURIComponent(codec)}`);
  const engine = await mode.pack("engine.wasm", wasm);
  const worker = await bundle(
    "web/engine/worker.ts",
    { format: "iife" },
    { texts: { "built:zlib": inflaterInHex(tools) } },
  );
  const texts = { "built:worker": worker, "built:wasm": engine.toString("base64") };
  const runtime = await reportRuntime(texts, wasm, (bytes) => toBase91(packAsXz(tools, mode.xzLevel, bytes)));

  write("lib/index.js", await bundle("web/entries/browser.ts", { format: "esm" }, { platform: "inline", texts }));
  write(
    "lib/classic.js",
    await bundle("web/entries/browser.ts", { format: "iife", globalName: "Flamelet" }, { platform: "classic", texts }),
  );
  write("lib/split.js", await bundle("web/entries/browser.ts", { format: "esm" }, { platform: "split" }));
  write("lib/worker.js", worker);
  write("lib/engine.wasm", wasm);
  write("lib/node.js", await bundle("web/entries/node.ts", NODE_MODULE));
  write("lib/helper.cjs", await bundle("web/entries/node-helper.ts", NODE_SCRIPT));
  write("lib/report-runtime.js", `export default ${JSON.stringify(runtime)};\n`);
  write("lib/report-runtime.classic.js", textScript(runtime));

  write("cli/flamelet.js", await bundle("cli/main.ts", NODE_SCRIPT));
  write("cli/package.json", '{ "type": "commonjs" }\n');
  chmodSync(join(dist, "cli/flamelet.js"), 0o755);

  write("page/flamelet.js", await bundle("demo/main.ts", { format: "iife" }, { platform: "classic", texts }));
  write("page/report-runtime.classic.js", textScript(runtime));
  copyFileSync(join(root, "demo/index.html"), join(dist, "page/index.html"));
  for (const path of filesIn(["demo/samples"], /(?<!\.md)$/))
    write(`page/samples/${basename(path)}.js`, textScript(toBase91(readFileSync(join(root, path)))));
  for (const folder of ["page", "lib"]) write(`${folder}/LICENSES.txt`, licenceTexts(tools));
}

/** The arguments of `npx` that write dist/types. */
export const EMIT_TYPES = ["tsc", "-p", "tsconfig.types.json"];

/**
 * Writes dist/ from the release engine, unless it was last written from the same inputs.
 * @param {BuildTools} tools
 */
export async function bundleRelease(tools) {
  const sources = [...filesIn(["web", "cli", "demo", "scripts"], /\.\w+$/), "package.json", "LICENSE"];
  const inputs = [...sources, "build/wasm/engine.wasm", "build/wasm/engine.cjs"].map((path) => join(root, path));
  await unlessDone(
    join(dist, ".built"),
    fingerprint(...inputs.flatMap((path) => [path, readFileSync(path)])),
    async () => {
      await bundleEverything(tools, RELEASE);
      run("npx", EMIT_TYPES);
    },
  );
}

/**
 * Writes dist/, apart from the type declarations, from the development engine.
 * @param {BuildTools} tools
 */
export function bundleDevelopment(tools) {
  return bundleEverything(tools, DEVELOPMENT);
}
