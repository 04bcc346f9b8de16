// The manual's commands and examples, run as they are written.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { filesIn } from "../../scripts/lib/files.mjs";
import { root } from "../../scripts/lib/process.mjs";
import { command, flamelet } from "../support/command.mjs";
import {
  cpuProfile,
  foldedStacks,
  heapProfile,
  nodeProfile,
  nodeProfileMap,
  recording,
  samplyBinary,
  samplyProfile,
  shopSeries,
  shopSpans,
  shopSpansProfile,
  traces,
} from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";

const pages = ["README.md", ...filesIn(["docs"], /\.md$/)];
const tutorial = "docs/tutorial.md";
const read = (path) => readFileSync(join(root, path), "utf8");
const blocksOf = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, block]) => block);

const scratch = scratchFolder();
for (const folder of ["bin", "hosts", "node_modules"]) mkdirSync(scratch(folder));
symlinkSync(command, scratch("bin/flamelet"));
symlinkSync(root, scratch("node_modules/flamelet"));
for (const folder of ["dist", "demo", "tests"]) symlinkSync(join(root, folder), scratch(folder));
const named = {
  "cpu.pb.gz": cpuProfile,
  "heap.pb.gz": heapProfile,
  "before.pb.gz": recording("before"),
  "after.pb.gz": cpuProfile,
  "hosts/one.pb.gz": recording("aa1"),
  "hosts/two.pb.gz": recording("aa2"),
  "spans.json": traces,
  "out.folded": foldedStacks,
  "app.cpuprofile": nodeProfile,
  "app.min.js.map": nodeProfileMap,
  "profile.json.gz": samplyProfile,
  app: samplyBinary,
  "request.json": shopSpans,
  "request-cpu.pb": shopSpansProfile,
  "profiles.tar.gz": shopSeries,
};
for (const [name, path] of Object.entries(named)) copyFileSync(path, scratch(name));

const env = { ...process.env, BROWSER: "true", TMPDIR: scratch(), PATH: scratch("bin") + delimiter + process.env.PATH };
const run = (program, ...args) => spawnSync(program, args, { cwd: scratch(), env, encoding: "utf8" });

test("every flamelet command works", () => {
  const lines = pages
    .filter((page) => page !== tutorial) // its commands need its recordings, so it has a test of its own
    .flatMap((page) => blocksOf(page, "sh").flatMap((block) => block.split("\n")))
    .filter((line) => /(^|\| )flamelet |flamelet\.js /.test(line));
  assert.ok(lines.length > 15);
  for (const line of lines) {
    const { status, stderr } = run("sh", "-c", line);
    assert.equal(status, line.includes("--fail-above") ? 3 : 0, `${line}\n${stderr}`);
  }
});

test("the output under a command is an excerpt of what it prints", () => {
  const examples = pages
    .filter((page) => page !== tutorial)
    .flatMap((page) => [...read(page).matchAll(/^```sh\n([^`]*flamelet[^`]*)```\n\n```text\n(.*?)^```/gms)]);
  assert.ok(examples.length > 0);
  for (const [, commands, shown] of examples) {
    const printed = run("sh", "-c", commands).stdout.replace(/ +$/gm, "");
    assert.ok(printed.includes(shown), `${commands}prints\n${printed}`);
  }
});

test("the tutorial finds the slow line, and confirms its fix", () => {
  const program = scratch("visitors.js");
  copyFileSync(join(root, "examples/tutorial/visitors.js"), program);
  const [, record, findings, source, open, confirm, ...others] = blocksOf(tutorial, "sh");
  assert.deepEqual(others, []);
  const outputOf = (commands) => {
    const { status, stdout, stderr } = run("sh", "-ec", commands);
    assert.equal(status, 0, `${commands}\n${stderr}`);
    return stdout;
  };

  const [answer] = blocksOf(tutorial, "text");
  assert.equal(outputOf(record), answer);
  assert.match(outputOf(findings), /^\* countVisitors takes .* \(visitors\.js:17\)$/m);
  assert.match(outputOf(source), /s +17 +if \(!seen\.includes/);
  outputOf(open);

  const [patch] = blocksOf(tutorial, "diff");
  const [slow, fixed] = [/^\+.*\n|^./gm, /^-.*\n|^./gm].map((marks) => patch.replace(marks, ""));
  writeFileSync(program, readFileSync(program, "utf8").replace(slow, fixed));
  const confirmation = outputOf(confirm);
  assert.ok(confirmation.startsWith(answer));
  assert.match(confirmation, /^Improved\n\* countVisitors is faster/m);
});

test("every example in JavaScript runs", () => {
  const examples = pages.flatMap((page) => blocksOf(page, "js"));
  assert.ok(examples.length > 0);
  for (const example of examples) {
    const { status, stderr } = run(process.execPath, "--input-type=module", "-e", example);
    assert.equal(status, 0, `${example}\n${stderr}`);
  }
});

test("the help has every flag that the manual gives the command", () => {
  const { stdout: help } = flamelet(["--help"]);
  const ofOthers = ["docs/development.md", "docs/formats.md", "docs/performance.md", "docs/profile-formats.md"];
  const flags = pages
    .filter((page) => !ofOthers.includes(page))
    .map((page) => read(page).replace(/^node --cpu-prof .*/gm, "")) // Node's flags, which the tutorial's test runs
    .flatMap((text) => text.match(/(?<![\w-])--(?!flamelet)[a-z][\w-]*/g) ?? []);
  assert.ok(flags.length > 0);
  assert.deepEqual(
    flags.filter((flag) => !new RegExp(`${flag}(?![\\w-])`).test(help)),
    [],
  );
});

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (page) =>
    (read(page).match(/^#+ .*/gm) ?? []).map((line) =>
      line
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});
