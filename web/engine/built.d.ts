// Modules that scripts/lib/bundle.mjs supplies from the build.

declare module "built:glue" {
  interface Options {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  }
  export default function createModule(options: Options): Promise<import("./bindings.ts").Bindings>;
}

/** The engine's WebAssembly, gzipped, in base64. */
declare module "built:wasm" {
  const base64: string;
  export default base64;
}

/** The source of worker.ts as a classic script. */
declare module "built:worker" {
  const source: string;
  export default source;
}

/** The module of web/platforms that this bundle was built with. */
declare module "built:platform" {
  export const platform: import("./platform.ts").Platform;
}

/** A file of its own, which is loaded only to make a report. */
declare module "built:report-runtime" {
  const html: string;
  export default html;
}
