import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root } from "../../scripts/lib/process.mjs";

const builtZlib = {
  name: "built-zlib",
  setup(bundler) {
    bundler.onResolve({ filter: /^built:zlib$/ }, () => ({ path: join(root, "build/inflater.wasm") }));
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({ contents: readFileSync(path, "hex"), loader: "text" }));
  },
};

/** Imports a TypeScript module that the package does not export. It finds the built engine as the library does. */
export async function importSource(path) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [path],
    bundle: true,
    format: "esm",
    platform: "node",
    target: "es2022",
    plugins: [builtZlib],
    banner: {
      js: `import { createRequire as makeRequire } from "node:module"; const require = makeRequire(${JSON.stringify(import.meta.url)});`,
    },
    alias: { "built:glue": "./build/engine.cjs" },
    define: { "import.meta.url": JSON.stringify(pathToFileURL(join(root, "dist/lib/node.js")).href) },
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
