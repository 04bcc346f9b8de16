import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { launchTestChromium } from "../../scripts/lib/browser.mjs";
import { root } from "../../scripts/lib/process.mjs";
import { serve } from "../../scripts/lib/server.mjs";
import { cpuProfile, foldedStacks } from "../support/files.mjs";
import { distinctStacks } from "../support/scratch.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

const hasWorkers = (viewer, count) => eventually(() => assert.equal(viewer.page.workers().length, count));

test("every sample opens with one click, from file:// and from a path of a static host", async (context) => {
  const server = await serve(join(root, "dist"), 0);
  context.after(server.close);
  for (const url of [undefined, `${server.url}page/`]) {
    const viewer = await newViewer(context, { url });
    const samples = await viewer.page.locator("#samples button").all();
    assert.equal(samples.length, 7);
    for (const sample of samples) {
      await sample.click();
      await viewer.hasStatus("ready");
      assert.ok((await viewer.boxesOn(0)).length > 0, "ready means painted");
      await viewer.page.getByLabel("Close this file").click();
      await viewer.hasStatus("empty");
    }
  }
});

test("a file can be picked, and text pasted", async (context) => {
  const viewer = await newViewer(context);
  const [chooser] = await Promise.all([
    viewer.page.waitForEvent("filechooser"),
    viewer.page.getByText("Choose a file").click(),
  ]);
  await chooser.setFiles(foldedStacks);
  await viewer.shows(".facts", "Format folded Samples 419");

  await viewer.page.context().grantPermissions(["clipboard-write"]);
  await viewer.page.evaluate(() => navigator.clipboard.writeText("main;a 3\nmain;b 1"));
  await viewer.page.keyboard.press("Control+v");
  await viewer.shows(".file", "pasted text");
  await viewer.draws(2, [0, 0.75], [0.75, 1]);
});

test("bad input names its cause, and what was open stays open", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("good", "main;a 3\nmain;b 1");
  await viewer.drop("broken.json", '{"resourceSpans": [\n{"resource" {}}]}');
  await viewer.hasStatus("error");
  await viewer.shows(".fault", /^broken.json: The JSON is broken at line 2, column 13: expected ':'/);
  await viewer.drop("cut.pb.gz", readFileSync(cpuProfile).subarray(0, 5000));
  await viewer.shows(".fault", /^cut.pb.gz: The gzip data is damaged or cut short, at offset \d+/);

  await viewer.page.getByLabel("Dismiss").click();
  await viewer.hasStatus("ready");
  await viewer.hover(0.9, 2);
  await viewer.shows(".tooltip", /^b Total 1 25.0%/);
  await hasWorkers(viewer, 1);
});

test("gzip opens in one member or several, and a wrong checksum does not", async (context) => {
  const viewer = await newViewer(context);
  const members = Buffer.concat([gzipSync("a 1\nb"), gzipSync(""), gzipSync(" 2\n"), gzipSync("c 4\n")]);
  await viewer.open("members", members);
  await viewer.shows(".facts", /Samples 7$/);
  members[members.length - 6] ^= 1;
  await viewer.drop("damaged", members);
  await viewer.shows(".fault", /gzip data is damaged/);
});

test("gzip opens with padding after it, and with several members inside another layer", async (context) => {
  const viewer = await newViewer(context);
  const members = Buffer.concat([gzipSync("a 1\n"), gzipSync("b 2\n")]);
  await viewer.open("padded", Buffer.concat([members, Buffer.alloc(512)]));
  await viewer.shows(".facts", /Samples 3$/);
  await viewer.open("layers", gzipSync(Buffer.concat([members, members])));
  await viewer.shows(".facts", /Samples 6$/);
});

test("skipped lines are counted and shown, and text from a file stays text", async (context) => {
  const viewer = await newViewer(context);
  const markup = "<img src=x onerror=alert(1)>";
  await viewer.open("<b>name", `main;${markup} 3\n${markup}\nno weight\nmain;${markup} 1\n`);
  await viewer.shows(".warnings", `2× Lines that do not end in a weight were skipped, first line 2: "${markup}".`);
  await viewer.click(0.5, 2);
  await viewer.shows(".inspector h2", markup);
  assert.equal(await viewer.page.locator("img, b").count(), 0);
});

test("a profile that is all zero says so", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("zero", "main;a 0\n");
  await viewer.shows(".nothing", "Every value of samples is zero.");
});

test("a long load shows progress and can be cancelled, which ends its worker", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("good", "main;a 3\nmain;b 1");
  // The parts share their bytes, so this is 20 GB to read and 4 MB to hold.
  await viewer.page.locator("flamelet-viewer").evaluate((element) => {
    const part = new Blob([`main;${"x".repeat(1000)} 1\n`.repeat(4000)]);
    element.src = new File(Array(5000).fill(part), "endless");
  });
  await viewer.hasStatus("loading");
  await eventually(async () => assert.ok((await viewer.page.locator("progress").evaluate((bar) => bar.value)) > 0));
  await viewer.page.getByText("Cancel").click();
  await viewer.hasStatus("ready");
  await viewer.shows(".file", "good");
  await hasWorkers(viewer, 1);
});

test("a second file overtakes the first, and removing the viewer frees its worker", async (context) => {
  const viewer = await newViewer(context);
  const element = await viewer.page.locator("flamelet-viewer").elementHandle();
  await element.evaluate(async (self) => {
    self.src = new File(["a 1\n".repeat(1e6)], "first");
    await new Promise((resolve) => self.addEventListener("progress", resolve));
    self.src = new File(["b 2"], "second");
  });
  await viewer.hasStatus("ready");
  await viewer.shows(".file", "second");
  await hasWorkers(viewer, 1);

  await element.evaluate((self) => self.remove());
  await hasWorkers(viewer, 0);
  await element.evaluate((self) => document.body.append(self));
  await hasWorkers(viewer, 1);
  await viewer.hasStatus("ready");
  await viewer.hover(0.5, 1);
  await viewer.shows(".tooltip", /^b Total 2 /);
});

test("after its worker fails, the viewer reads the file again and brings back the view", async (context) => {
  const viewer = await newViewer(context);
  await viewer.open("good", "main;a;x 3\nmain;b 1");
  await viewer.click(0.2, 2, 2);
  await viewer.draws(3, [0, 1]);
  await viewer.page.workers()[0].evaluate(() => {
    JSON.parse = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await viewer.hover(0.5, 1);
  await viewer.shows(".fault", "The engine stopped unexpectedly (unreachable). The last view was brought back.");
  await viewer.hover(0.9, 3);
  await viewer.shows(".tooltip", /^x Total 3 /);
  await hasWorkers(viewer, 1);
});

test("running out of memory is called that, the view stays, and the next file opens", async (context) => {
  const inBrowser = await launchTestChromium("--js-flags=--wasm-max-mem-pages=400");
  const viewer = await newViewer(context, { inBrowser });
  context.after(() => inBrowser.close());
  await viewer.open("first.folded", "main;a 1\nmain;b 3\n");
  await viewer.page.setInputFiles("input[type=file]", {
    name: "big",
    mimeType: "",
    buffer: Buffer.from(distinctStacks()),
  });
  await viewer.shows(".fault", /ran out of memory/);
  await viewer.draws(2, [0, 0.75]);
  await viewer.open("next.folded", "main;a 1\nmain;b 1\n");
  await viewer.draws(2, [0, 0.5]);
});

test("the landing page says how to record, by language", async (context) => {
  const viewer = await newViewer(context);
  await viewer.shows("flamelet-recipes dl", /perf record/);
  for (const [language, recipe] of Object.entries({
    Go: /go test -cpuprofile/,
    Python: /py-spy record/,
    Java: /StartFlightRecording/,
    ".NET": /dotnet-trace/,
    Traces: /OpenTelemetry collector/,
    "All formats": /pprof · perf script .* OTLP/,
  })) {
    await viewer.press(language);
    await viewer.shows("flamelet-recipes dl", recipe);
  }
});
