import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./process.mjs";

/**
 * The licences of Flamelet and of all that NOTICES.md lists, in full.
 * @param {import("./toolchain.mjs").BuildTools} tools
 */
export function licenceTexts({ emscripten, flatbuffers }) {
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
    fflate: join(packages, "fflate/LICENSE"),
  };
  // Conda does not install FlatBuffers' licence, but its headers start with the notice, and simdjson's has the text.
  const header = readFileSync(join(flatbuffers, "include/flatbuffers/flatbuffers.h"), "utf8");
  const texts = Object.entries(files).map(([name, path]) => [name, readFileSync(path, "utf8")]);
  return [...texts, ["FlatBuffers", header.slice(0, header.indexOf("*/") + 2)]]
    .map(([name, text]) => `===== ${name} =====\n\n${text}`)
    .join("\n\n");
}
