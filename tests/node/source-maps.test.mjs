// Bundles a program with esbuild, and records it with Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { flamelet, json } from "../support/command.mjs";
import { nodeProfile, nodeProfileMap } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";

const scratch = scratchFolder();

const PROGRAM = `// Prices in €, 🛒 and all.
function spin(): number {
  let turns = 0;
  for (const end = Date.now() + 25; Date.now() < end; turns++)
    for (let step = 0; step < 1e5; step++) turns += Math.sqrt(step) % 2;
  return turns;
}
const label = "🛒é"; const addTaxes = (price: number) => price + spin();
class Basket {
  size: number; inner() { class Inner {} return ["a class apart", Inner]; }
  constructor() {
    this.size = spin();
  }
  total<Unit>(unit: Unit): number {
    return [1, 2].map((price) => addTaxes(price))[0];
  }
}
const makeReceipt = function (basket: Basket) {
  return basket.total(label);
};
async function checkOut() {
  return makeReceipt(new Basket());
}
checkOut();
`;
const NAMES = ["spin", "addTaxes", "Basket", "total", "(anonymous) shop.ts:15", "makeReceipt", "checkOut"];

/** The map is moved away from the bundle, so that it is not found unasked. */
function recorded(name, { program = PROGRAM, script = "app.js", ...options } = {}) {
  const at = (path) => scratch(name, path);
  mkdirSync(at("src"), { recursive: true });
  mkdirSync(at("maps"), { recursive: true });
  writeFileSync(at("src/shop.ts"), program);
  buildSync({
    entryPoints: [at("src/shop.ts")],
    outfile: at(`dist/${script}`),
    bundle: true,
    minify: true,
    sourcemap: true,
    ...options,
  });
  execFileSync(process.execPath, [
    "--cpu-prof",
    "--cpu-prof-dir",
    at(""),
    "--cpu-prof-name",
    "cpu.cpuprofile",
    at(`dist/${script}`),
  ]);
  renameSync(at(`dist/${script}.map`), at(`maps/${script}.map`));
  return { at, profile: at("cpu.cpuprofile"), map: at(`maps/${script}.map`) };
}

function run(command, ...files) {
  const { status, stdout, stderr } = flamelet([command, ...files, "--json", "--limit", "0"]);
  assert.equal(status, 0, stderr);
  const names = JSON.parse(stdout).functions.map(({ name }) => name);
  return { found: NAMES.filter((name) => names.includes(name)), names, stderr };
}

const first = recorded("first");
const second = recorded("second", {
  program: PROGRAM.replace("let turns = 0;", "let turns = process.argv.length - 7;"),
});

test("a map gives functions of every form their names and places", () => {
  assert.deepEqual(run("top", first.profile).found, ["total"]);
  assert.deepEqual(run("top", first.map, first.profile), {
    ...run("top", first.profile, first.map),
    found: NAMES,
    stderr: "",
  });
  const { file, lines, warnings } = json(["source", first.profile, first.map, "--function", "Basket"]);
  assert.deepEqual([file, warnings], [`file://${first.at("src/shop.ts")}`, []]);
  assert.ok(lines.some(({ line, text }) => line === 12 && text.trim() === "this.size = spin();"));
});

test("the running lines of a bundle that is not minified are mapped too", () => {
  const { profile, map } = recorded("plain", { minify: false });
  const { lines } = json(["source", profile, map, "--function", "spin"]);
  assert.ok([4, 5].includes(lines.toSorted((one, other) => other.self - one.self)[0].line), JSON.stringify(lines));
});

test("a map without its sources' text gives the names that it has", () => {
  const { profile, map } = recorded("bare", { sourcesContent: false });
  assert.deepEqual(
    run("top", profile, map).found,
    NAMES.filter((name) => name !== "Basket"),
  );
});

test("an index map, and a map under another name, work", () => {
  const map = JSON.parse(readFileSync(first.map));
  writeFileSync(
    first.at("app.js.map"),
    JSON.stringify({ version: 3, sections: [{ offset: { line: 0, column: 0 }, map }] }),
  );
  assert.deepEqual(run("top", first.profile, first.at("app.js.map")).found, NAMES);
  writeFileSync(first.at("download.json"), `\ufeff${JSON.stringify(map)}`);
  assert.deepEqual(run("top", first.profile, first.at("download.json")).found, NAMES);
  writeFileSync(first.at("app.js.map"), `)]}'\n${JSON.stringify(map)}`);
  assert.deepEqual(run("top", first.profile, first.at("app.js.map")).found, NAMES);
});

test("several bundles each get their own map", () => {
  const { found, names, stderr } = run("top", first.profile, nodeProfile, nodeProfileMap, first.map);
  assert.deepEqual([found, names.includes("editDistance"), stderr], [NAMES, true, ""]);
});

test("the map of another build, of another script, or a damaged one is reported and not applied", () => {
  const stale = run("top", first.profile, second.map);
  assert.deepEqual(stale.found, ["total"]);
  assert.match(stale.stderr, /app\.js\.map does not fit app\.js in .*cpu\.cpuprofile, and was not applied/);
  assert.match(run("top", first.profile, nodeProfileMap).stderr, /app\.min\.js\.map was not applied/);
  writeFileSync(scratch("cut.js.map"), readFileSync(first.map).subarray(0, -30));
  assert.match(
    flamelet(["top", first.profile, scratch("cut.js.map")]).stderr,
    /cut\.js\.map: The source map is damaged/,
  );
  assert.match(flamelet(["top", first.map]).stderr, /This is a source map, not a profile/);
});

test("a diff has a map for each side, in whatever order they are given", () => {
  for (const files of [
    [first.profile, first.map, second.profile, second.map],
    [first.profile, second.profile, second.map, first.map],
    ["--base", first.profile, "--base", first.map, second.profile, second.map],
  ]) {
    const { functions } = json(["diff", ...files]);
    const onBoth = functions.filter((row) => row.base.total > 0 && row.new.total > 0).map(({ name }) => name);
    assert.deepEqual(
      NAMES.filter((name) => onBoth.includes(name)),
      NAMES,
    );
  }
  const { warnings } = json([
    "source",
    "--base",
    first.profile,
    second.profile,
    first.map,
    second.map,
    "--function",
    "spin",
  ]);
  assert.match(warnings[0], /shop\.ts differs between the two sides/);
  assert.equal(flamelet(["diff", first.profile, first.profile, second.profile]).status, 2);
});

test("the command line finds a map beside a local bundle, unless it fits only one side", () => {
  const old = recorded("moving");
  renameSync(old.profile, scratch("old.cpuprofile"));
  const { profile, map, at } = recorded("moving", { program: PROGRAM.replace("= 0;", "= process.argv.length;") });
  renameSync(map, at("dist/app.js.map"));
  assert.deepEqual([run("top", profile).found, run("top", profile).stderr], [NAMES, ""]);
  utimesSync(profile, 1000, 1000);
  assert.match(run("top", profile).stderr, /app\.js\.map is newer than the recording/);
  const compared = run("diff", scratch("old.cpuprofile"), profile);
  assert.deepEqual(compared.found, ["total"]);
  assert.match(compared.stderr, /does not fit/);
  rmSync(at("dist/app.js.map"));
  writeFileSync(at("dist/app.js.map"), "a;b 1\n");
  const { names, stderr } = run("top", profile);
  assert.deepEqual([names.includes("b") && !names.includes("total"), /is no source map/.test(stderr)], [false, true]);
});

test("a map's text is in a snapshot only when asked for", () => {
  const held = (...flags) => {
    flamelet(["convert", nodeProfile, nodeProfileMap, "--to", "snapshot", "-o", scratch("s.flamelet"), ...flags]);
    return gunzipSync(readFileSync(scratch("s.flamelet"))).includes("JSON.stringify(items)");
  };
  assert.deepEqual([held(), held("--with-source", "--redact"), held("--with-source")], [false, false, true]);
  assert.deepEqual(json(["top", scratch("s.flamelet")]), json(["top", nodeProfile, nodeProfileMap]));
  assert.match(json(["findings", nodeProfile]).findings[0].advice, /Drop its source map, app\.min\.js\.map/);
});
