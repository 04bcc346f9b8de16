// The element keeps its released attributes, properties, events and view-state keys.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/lib/process.mjs";
import { cpuProfile } from "../support/files.mjs";
import * as released from "../support/released.mjs";
import { eventually, newViewer } from "../support/viewer.mjs";

test("the element has its released attributes, properties and default state", async (context) => {
  const { page } = await newViewer(context);
  const { attributes, missing, state } = await page.evaluate((properties) => {
    const element = document.querySelector("flamelet-viewer");
    return {
      attributes: element.constructor.observedAttributes,
      missing: properties.filter((name) => !(name in element)),
      state: element.state,
    };
  }, released.properties);
  assert.deepEqual(missing, []);
  for (const name of released.attributes) assert.ok(attributes.includes(name), name);
  for (const [key, [initial]] of Object.entries(released.stateKeys)) assert.deepEqual(state[key], initial, key);
});

test("the element fires its released events, with their details", async (context) => {
  const viewer = await newViewer(context);
  await viewer.page.evaluate((names) => {
    window.seen = {};
    for (const name of names)
      document.querySelector("flamelet-viewer").addEventListener(name, ({ detail }) => {
        window.seen[name] = Object.keys(detail);
      });
  }, Object.keys(released.events));
  await viewer.open(cpuProfile);
  await viewer.click(0.1, 1);
  await viewer.drop("empty.folded", "");
  await eventually(async () => {
    const seen = await viewer.page.evaluate(() => window.seen);
    for (const [name, keys] of Object.entries(released.events))
      for (const key of keys) assert.ok(seen[name]?.includes(key), `${name}.${key}`);
  });
});

test("a released link's view state is applied to the file that is opened", async (context) => {
  const view = encodeURIComponent('{"version":1,"view":"table","search":"mutex"}');
  const viewer = await newViewer(context, {
    url: `${pathToFileURL(join(root, "dist/page/index.html")).href}#view=${view}`,
  });
  await viewer.open(cpuProfile);
  await viewer.hasState("view", "table");
  await viewer.hasState("search", "mutex");
});
