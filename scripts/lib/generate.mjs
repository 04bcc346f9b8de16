// Derives the shell's types and tables from the core's, which a built module describes (core/session/describe.cpp).
// The files are committed, so that an editor and tsc need no build. A test fails if they are out of date.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { root } from "./process.mjs";

/**
 * @typedef {{key: string, type: string, isOmittable: boolean}} Member
 * @typedef {object} Description
 * @property {{name: string, members: Member[], choices: string[], isStatePart: boolean}[]} types
 * @property {{name: string, type: string, effect: string, scope: string, isFilter: boolean, doc: string}[]} stateKeys
 * @property {{name: string, parameters: Member[], reply: string}[]} questions
 * @property {{name: string, result: string}[]} commands
 * @property {{name: string}[]} views
 * @property {string[]} marks
 * @property {object[]} formats
 * @property {object} initialState
 */

const HEADER = "// Generated from the core by `npm run dev`. Do not edit.\n";

/**
 * @param {string} gluePath
 * @param {string} wasmPath
 */
export async function engineClass(gluePath, wasmPath) {
  const require = createRequire(import.meta.url);
  // In watch mode, the glue is rebuilt while this process runs.
  delete require.cache[gluePath];
  const module = new WebAssembly.Module(readFileSync(wasmPath));
  const { Engine } = await require(gluePath)({
    instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ done) =>
      done(new WebAssembly.Instance(module, imports)),
  });
  return Engine;
}

/**
 * Translates a spelling of core/json/type_catalog.h.
 * @param {string} type
 * @param {string} [modifier] for arrays
 * @returns {string}
 */
function spelled(type, modifier = "") {
  const [, inner = "", suffix] = /^(.*)(\?|\[\]|\[2\]|\{\})$/.exec(type) ?? [];
  if (suffix === undefined) return type;
  const value = spelled(inner, modifier);
  if (suffix === "?") return `${value} | null`;
  if (suffix === "{}") return `Record<string, ${value}>`;
  return modifier + (suffix === "[]" ? `(${value})[]` : `[${value}, ${value}]`);
}

const json = (/** @type {unknown} */ value) => JSON.stringify(value);
const names = (/** @type {{name: string}[]} */ rows) => rows.map(({ name }) => name).sort();

/** @param {Description} description */
function choicesFile({ types }) {
  const enums = types.filter(({ choices }) => choices.length > 0);
  return [
    `export const choices = ${json(Object.fromEntries(enums.map(({ name, choices }) => [name, choices])))} as const;\n`,
    ...enums.map(({ name }) => `export type ${name} = (typeof choices.${name})[number];`),
  ];
}

/** @param {Description} description */
function typesFile({ types, stateKeys, questions, commands }) {
  const parts = types.filter(({ isStatePart }) => isStatePart);
  const structs = types.filter(({ members, isStatePart }) => members.length > 0 && !isStatePart);
  const member = (/** @type {Member} */ { key, type, isOmittable }) =>
    `${key}${isOmittable ? "?" : ""}: ${spelled(type)};`;
  const parameter = (/** @type {Member} */ { key, type }) =>
    `${key}: ${type === "ViewState" ? "Partial<ViewState>" : spelled(type)}`;
  const body = [
    "/** Everything that decides what is shown of a file. It is plain JSON, and is replaced, never changed. */",
    "export interface ViewState {",
    ...stateKeys.map(
      ({ name, type, doc }) => `${doc && `/** ${doc} */\n`}readonly ${name}: ${spelled(type, "readonly ")};`,
    ),
    "}\n",
    ...structs.map(({ name, members }) => `export interface ${name} {${members.map(member).join("")}}\n`),
    "export interface Questions {",
    ...questions.map(({ name, parameters, reply }) => `${name}(${parameters.map(parameter)}): ${spelled(reply)};`),
    "}\n",
    `export interface CommandResults {${commands.map(({ name, result }) => `${name}: ${result};`).join("")}}\n`,
    "/** Compiles only if each hand-written part of the view state has exactly the core's keys. */",
    "export type StatePartChecks = [",
    ...parts.map(({ name, members }) => `IsTrue<HasKeys<${name}, ${members.map(({ key }) => json(key)).join("|")}>>,`),
    "];",
  ];
  const isUsed = (/** @type {{name: string}} */ { name }) => new RegExp(`\\b${name}\\b`).test(body.join("\n"));
  return [
    `import type {${names(types.filter(({ choices }) => choices.length > 0).filter(isUsed))}} from "./choices.generated.ts";`,
    `import type {${names([...parts, { name: "HasKeys" }, { name: "IsTrue" }])}} from "./state-parts.ts";\n`,
    ...body,
  ];
}

/** @param {Description} description */
function tablesFile({ initialState, stateKeys, views, commands, formats, marks }) {
  /** @type {<Row extends {name: string}>(rows: Row[], value?: (row: Row) => unknown) => string} */
  const byName = (rows, value = (row) => row) => json(Object.fromEntries(rows.map((row) => [row.name, value(row)])));
  return [
    'import type { ViewState } from "./types.generated.ts";\n',
    `export const initialState: ViewState = ${json(initialState)};\n`,
    `export const stateKeys = ${byName(stateKeys, ({ effect, scope, isFilter }) => ({ effect, scope, isFilter }))} as const;\n`,
    `export const views = ${byName(views)} as const;\n`,
    `export const commands = ${byName(commands, ({ result: _, ...row }) => row)} as const;\n`,
    `export const formats = ${json(formats)} as const;\n`,
    `export const Mark = ${json(Object.fromEntries(marks.map((name, bit) => [name, 1 << bit])))} as const;`,
  ];
}

/** @param {Description} description */
function viewsFile({ views }) {
  return [
    'import type { ViewKind } from "../../core/choices.generated.ts";',
    'import type { ViewParts } from "../common/view-parts.ts";',
    ...names(views).map((name) => `import { view as ${name} } from "./${name}/view.ts";`),
    `\nexport const viewParts: Record<ViewKind, ViewParts> = {${names(views)}};`,
  ];
}

/**
 * The text of each generated file, by its path.
 * @param {string} described the reply of `Engine.describe()`
 */
export function generatedFiles(described) {
  const description = JSON.parse(described);
  const writers = {
    "web/core/choices.generated.ts": choicesFile,
    "web/core/types.generated.ts": typesFile,
    "web/core/tables.generated.ts": tablesFile,
    "web/viewer/views/index.generated.ts": viewsFile,
  };
  const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
  return Object.entries(writers).map(([path, write]) => {
    const input = `${HEADER}\n${write(description).join("\n")}\n`;
    const args = [biome, "format", `--stdin-file-path=${path}`];
    return { path, text: execFileSync(process.execPath, args, { cwd: root, input, encoding: "utf8" }) };
  });
}

let lastDescribed = "";

/**
 * Rewrites the generated files that differ from what the module in a build folder describes.
 * @param {string} folder
 */
export async function generate(folder) {
  const described = (await engineClass(join(folder, "engine.cjs"), join(folder, "engine.wasm"))).describe();
  if (described === lastDescribed) return;
  for (const { path, text } of generatedFiles(described)) {
    const file = join(root, path);
    if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeFileSync(file, text);
  }
  lastDescribed = described;
}
