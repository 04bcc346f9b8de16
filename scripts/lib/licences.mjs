import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./process.mjs";

/**
 * The licences of Flamelet and of all that NOTICES.md lists, in full.
 * @param {import("./toolchain.mjs").BuildTools} tools
 */
export function licenceTexts({ emscripten, libraries }) {
  const packages = join(root, "node_modules");
  const files = {
    Flamelet: join(root, "LICENSE"),
    simdjson: join(packages, "@nozbe/simdjson/LICENSE"),
    protozero: join(packages, "protozero/LICENSE.md"),
    Folly: join(packages, "protozero/LICENSE.from_folly"),
    Emscripten: join(emscripten, "LICENSE"),
    musl: join(emscripten, "system/lib/libc/musl/COPYRIGHT"),
    "libc++": join(emscripten, "system/lib/libcxx/LICENSE.TXT"),
    Lit: join(packages, "lit/LICENSE"),
    dagre: join(packages, "@dagrejs/dagre/LICENSE"),
    graphlib: join(packages, "@dagrejs/graphlib/LICENSE"),
    "idb-keyval": join(packages, "idb-keyval/LICENCE"),
    leven: join(packages, "leven/license"),
    "zip.js": join(packages, "@zip.js/zip.js/LICENSE"),
    "modern-tar": join(packages, "modern-tar/LICENSE"),
    fzstd: join(packages, "fzstd/LICENSE"),
    "xxhash-wasm": join(packages, "xxhash-wasm/LICENSE.md"),
    re2js: join(packages, "re2js/LICENSE"),
    "trace-mapping and sourcemap-codec": join(packages, "@jridgewell/trace-mapping/LICENSE"),
    "resolve-uri": join(packages, "@jridgewell/resolve-uri/LICENSE"),
    "speed-highlight": join(packages, "@speed-highlight/core/LICENSE"),
  };
  // These come with no licence files, but their code starts with their notices. simdjson's file has the Apache text.
  const headers = {
    FlatBuffers: join(libraries, "include/flatbuffers/flatbuffers.h"),
    "utfcpp (fast_float and msgpack-cxx are used under the same Boost licence)": join(libraries, "include/utf8/core.h"),
    "xz-decompress": join(packages, "xz-decompress/dist/package/xz-decompress.js"),
  };
  const notices = Object.entries(headers).map(([name, path]) => {
    const header = readFileSync(path, "utf8");
    return [name, header.slice(0, header.indexOf("*/") + 2)];
  });
  const texts = Object.entries(files).map(([name, path]) => [name, readFileSync(path, "utf8")]);
  return [...texts, ...notices].map(([name, text]) => `===== ${name} =====\n\n${text}`).join("\n\n");
}
