import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { webKitDriverPath } from "../../scripts/lib/browser.mjs";
import { root } from "../../scripts/lib/process.mjs";
import { serve } from "../../scripts/lib/server.mjs";
import { flamelet } from "../support/command.mjs";
import { cpuProfile } from "../support/files.mjs";
import { layoutFaults } from "../support/layout-faults.mjs";
import { scratchFolder } from "../support/scratch.mjs";
import { eventually } from "../support/viewer.mjs";
import { startWebKit } from "../support/webkit.mjs";

const scratch = scratchFolder();
const driver = webKitDriverPath();

test("the page and a report work in WebKit", {
  skip: !driver && "WebKitGTK cannot be installed here",
}, async (context) => {
  const send = await startWebKit(context, driver, scratch());
  const run = (code, ...args) =>
    send("execute/sync", {
      script: `const viewer = document.querySelector("flamelet-viewer"); return (${code})(viewer, ...arguments);`,
      args,
    });
  const gives = (expected, code, ...args) =>
    eventually(async () => assert.match(String(await run(code, ...args)), expected));
  const shows = (selector, expected) =>
    gives(expected, (viewer, selector) => viewer.shadowRoot.querySelector(selector)?.textContent, selector);
  const isReady = () => gives(/^ready/, (viewer) => `${viewer.status} ${viewer.workspace.fault}`);
  const type = (text) =>
    send("actions", {
      actions: [
        {
          type: "key",
          id: "keys",
          actions: [...text].flatMap((value) => [
            { type: "keyDown", value },
            { type: "keyUp", value },
          ]),
        },
      ],
    });

  async function zoomAndSearch() {
    await isReady();
    await run(() => addEventListener("error", ({ message }) => Object.assign(window, { fault: message })));
    const { x, y } = await run((viewer) =>
      viewer.shadowRoot
        .querySelector("flamelet-graph")
        .shadowRoot.querySelector(".main")
        .getBoundingClientRect()
        .toJSON(),
    );
    const actions = [
      { type: "pointerMove", x: Math.round(x + 40), y: Math.round(y + 130) },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    await gives(/^6$/, (viewer) => viewer.state.selection?.frame.length);
    await type("\uE007");
    await gives(/^6$/, (viewer) => viewer.state.zoom?.frame.length);
    await type("/mutexlock");
    await shows(".search-box output", /hits?, 36\.4%$/);
    assert.deepEqual(await run(layoutFaults), []);
    assert.equal(await run(() => window.fault), null);
  }

  const server = await serve(join(root, "dist/page"), 0);
  context.after(() => server.close());
  await send("url", { url: server.url });
  await run(() => document.querySelector("#samples button").click());
  await zoomAndSearch();
  await gives(/rideshare-cpu/, () => document.querySelector("#recent").textContent);
  await send("refresh", {});
  await isReady();
  await shows(".search-box output", /36\.4%$/);

  flamelet(["report", cpuProfile, "-o", scratch("report.html")]);
  await send("url", { url: pathToFileURL(scratch("report.html")).href });
  await zoomAndSearch();

  // The page from the disk reads a file, and keeps it, though its workers cannot read files there.
  await send("url", { url: pathToFileURL(join(root, "dist/page/index.html")).href });
  await run(() => document.querySelector("#samples button").click());
  await zoomAndSearch();
  await gives(/rideshare-cpu/, () => document.querySelector("#recent").textContent);
});
