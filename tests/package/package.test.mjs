// The package as a user gets it: packed, and installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { publint } from "publint";
import webpack from "webpack";
import { root } from "../../scripts/lib/process.mjs";
import { serve } from "../../scripts/lib/server.mjs";
import { cpuProfile } from "../support/files.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { newViewer } from "../support/viewer.mjs";

const scratch = scratchFolder();
const app = (...names) => scratch("app", ...names);

// npm's own variables would point a nested npm at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
);
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

function installed(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source);
  return (...args) => run(folder, join(folder, "node_modules/.bin/flamelet"), ...args);
}

run(root, "npm", "pack", "--ignore-scripts", "--pack-destination", scratch());
const tarball = scratch(`flamelet-${JSON.parse(readFileSync(join(root, "package.json"))).version}.tgz`);
const flamelet = installed(app(), tarball);
for (const name of ["react", "react-dom", "vue"])
  symlinkSync(join(root, "node_modules", name), app("node_modules", name));
cpSync(join(root, "examples"), app(), { recursive: true });
const server = await serve(app(), 0);
after(() => server.close());

/** Each example shows cpu.pb.gz, and says which function is selected. */
async function tryExample(context, folder) {
  copyFileSync(cpuProfile, app(folder, "cpu.pb.gz"));
  const viewer = await newViewer(context, { url: `${server.url}${folder}/`, allowed: server.url, status: "ready" });
  await viewer.page.click('flamelet-table [title^="main.mutexLock"]');
  await viewer.shows("#selected", "main.mutexLock");
  const download = viewer.page.waitForEvent("download");
  await viewer.press("Share");
  await viewer.press("Save the report");
  assert.match(flamelet("top", await (await download).path()), /main\.mutexLock/);
}

test("publint finds nothing", async () => {
  const { messages } = await publint({ pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer } });
  assert.deepEqual(messages, []);
});

test("the command and the Node API run", () => {
  flamelet("report", cpuProfile, "-o", "cpu.html");
  assert.match(flamelet("top", "cpu.html"), /main\.mutexLock/);
  assert.equal(
    run(app(), process.execPath, "node/top.mjs", cpuProfile).split("\n")[0],
    "main.mutexLock 2820000000 nanoseconds",
  );
  assert.match(flamelet("info", "report.html"), /snapshot/);
});

test("the types are complete, and catch a mistake", () => {
  const code = `import { open, type ViewState } from "flamelet";
    const self: number | undefined = (await (await open("cpu.pb.gz")).top({ by: "file" })).functions[0]?.self;
    const viewer = document.createElement("flamelet-viewer");
    viewer.state = { search: "lock" };
    viewer.addEventListener("statechange", ({ detail }) => detail satisfies ViewState);
    viewer.addEventListener("select", ({ detail }) => console.log(self, detail.name));
    // @ts-expect-error
    viewer.state = { view: "pie" };`;
  writeFileSync(app("typed.ts"), code);
  run(
    app(),
    join(root, "node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "typed.ts",
  );
});

test("a plain script tag", (context) => tryExample(context, "html"));

test("a plain script tag, from file://", async (context) => {
  writeFileSync(
    app("local.html"),
    '<script src="node_modules/flamelet/dist/lib/classic.js"></script><flamelet-viewer src="data:,a%201"></flamelet-viewer>',
  );
  const { page } = await newViewer(context, { url: pathToFileURL(app("local.html")).href, status: "ready" });
  assert.equal(await page.evaluate(async () => (await (await Flamelet.open("a;b 2\n")).top()).total), 2);
});

for (const framework of ["react", "vue"]) {
  test(`${framework}, under Vite`, async (context) => {
    run(app(framework), join(root, "node_modules/.bin/vite"), "build", "--base", "./");
    await tryExample(context, `${framework}/dist`);
  });
}

for (const entry of ["flamelet", "flamelet/split"]) {
  const folder = entry.replace("/", "-");
  const page = (script) => readFileSync(app("html/index.html"), "utf8").replace(/<script src=.*?<\/script>/, script);

  test(`${entry}, under webpack with no settings`, async (context) => {
    writeFileSync(app(`${folder}.js`), `import "${entry}";`);
    const config = {
      mode: "production",
      optimization: { minimize: false },
      entry: app(`${folder}.js`),
      output: { path: app(`webpack-${folder}`) },
    };
    const stats = await new Promise((resolve, reject) =>
      webpack(config, (fault, done) => (fault ? reject(fault) : resolve(done))),
    );
    assert.deepEqual(stats.toJson().errors, []);
    writeFileSync(app(`webpack-${folder}/index.html`), page('<script src="main.js"></script>'));
    await tryExample(context, `webpack-${folder}`);
  });
}

test("flamelet/split, under Vite", async (context) => {
  mkdirSync(app("split"));
  writeFileSync(
    app("split/index.html"),
    readFileSync(app("html/index.html"), "utf8").replace(
      /<script src=.*?<\/script>/,
      '<script type="module">import "flamelet/split";</script>',
    ),
  );
  run(app("split"), join(root, "node_modules/.bin/vite"), "build", "--base", "./");
  await tryExample(context, "split/dist");
});

test("it installs from a git URL", () => {
  const repository = scratch("repository");
  for (const path of run(root, "git", "ls-files", "-coz", "--exclude-standard").split("\0")) {
    if (path && existsSync(join(root, path))) cpSync(join(root, path), join(repository, path));
  }
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "All"],
  ])
    run(repository, "git", ...args);
  assert.match(
    installed(scratch("from-git"), `git+${pathToFileURL(repository)}`)("top", cpuProfile),
    /main\.mutexLock/,
  );
});
