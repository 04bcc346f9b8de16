import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./process.mjs";

/**
 * The licences of Flamelet and of all that NOTICES.md lists, in full.
 * @param {string} emscripten its folder
 */
export function licenceTexts(emscripten) {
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
    re2js: join(packages, "re2js/LICENSE"),
    fflate: join(packages, "fflate/LICENSE"),
  };
  return Object.entries(files)
    .map(([name, path]) => `===== ${name} =====\n\n${readFileSync(path, "utf8")}`)
    .join("\n\n");
}
