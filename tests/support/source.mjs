import { build } from "esbuild";
import { root } from "../../scripts/lib/process.mjs";

/** Imports a TypeScript module that the package does not export. */
export async function importSource(path) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [path],
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
