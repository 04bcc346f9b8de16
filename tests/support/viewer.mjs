import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launchTestChromium } from "../../scripts/lib/browser.mjs";
import { root } from "../../scripts/lib/process.mjs";

const ROW_HEIGHT = 20;
const AXIS_HEIGHT = 22;
const PATIENCE_MS = 15_000;

let browser;
before(async () => {
  browser = await launchTestChromium();
});
after(() => browser.close());

/** Tries an assertion until it holds, since the worker answers in its own time. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(30)) {
    try {
      return await check();
    } catch (fault) {
      if (Date.now() > deadline) throw fault;
    }
  }
}

export function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** The built page, driven as a user would. A place in the graph is a share of the way across, and a row. */
class Viewer {
  constructor(page) {
    this.page = page;
    this.canvas = page.locator('[data-pane="0"] canvas.main');
  }

  /** Takes a path, or a name and its contents. */
  async drop(path, contents = readFileSync(path)) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
        return transfer;
      },
      [basename(path), Buffer.from(contents).toString("base64")],
    );
    await this.page.dispatchEvent(".frame", "dragover", { dataTransfer });
    await this.page.dispatchEvent(".frame", "drop", { dataTransfer });
  }

  /** Drops files and folders from the disk as a file manager does, which a script in the page cannot imitate. */
  async dropPaths(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }

  /** Clicks a button that opens the file chooser, and chooses files or a folder. */
  async choose(button, paths) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press(button);
    await (await chooser).setFiles(paths);
  }

  async open(path, contents) {
    await this.drop(path, contents);
    await this.shows(".file", basename(path));
    await this.hasStatus("ready");
  }

  hasStatus(status) {
    return this.page.waitForSelector(`flamelet-viewer[status=${status}]`);
  }

  /** The first element that matches has this text, give or take white space. */
  shows(selector, expected) {
    return eventually(async () => {
      const [text = "(nothing)"] = await this.page.locator(selector).allInnerTexts();
      const shown = text.replace(/\s+/g, " ").trim();
      (expected instanceof RegExp ? assert.match : assert.equal)(shown, expected);
    });
  }

  /** Clicks the button of this name. */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).first().click();
  }

  /** Chooses a value in the dialog of options, and closes it. */
  async setOption(label, value) {
    await this.press("Options…");
    await this.page.getByLabel(label, { exact: true }).selectOption(value);
    await this.page.keyboard.press("Escape");
  }

  /** Clicks a button that saves a file, and returns the path. */
  async download(button, path) {
    const download = this.page.waitForEvent("download");
    await this.press(button);
    await (await download).saveAs(path);
    return path;
  }

  compareWith(path) {
    return this.choose("Compare", path);
  }

  /** Sets some keys of the state, and keeps the rest. */
  setState(change) {
    return this.page.evaluate((change) => {
      const element = document.querySelector("flamelet-viewer");
      element.state = { ...element.state, ...change };
    }, change);
  }

  /** Makes the engine busy from the `nth` next question of this name, for as long as `actions` takes. */
  async whileBusyWith(method, actions, nth = 1) {
    const release = await this.page.evaluateHandle(holdQuestions, { method, nth });
    await actions();
    await release.evaluate((release) => release());
  }

  /** Drags across a track of the timeline, between two shares of its width. */
  async brush(from, to, track = 0) {
    const { x, y, width } = await this.page.locator("flamelet-timeline .bars").nth(track).boundingBox();
    await this.drag([x + from * width, y + 10], [x + to * width, y + 10]);
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
  }

  /** The list in the middle has this many rows, in view or not. */
  hasRows(count) {
    return eventually(async () =>
      assert.equal(await this.page.getAttribute(".centre [aria-rowcount]", "aria-rowcount"), String(count + 1)),
    );
  }

  state() {
    return this.page.evaluate(() => document.querySelector("flamelet-viewer").state);
  }

  hasState(key, expected) {
    return eventually(async () => assert.deepEqual((await this.state())[key], expected));
  }

  async rowTop(row) {
    const { height } = await this.canvas.boundingBox();
    if ((await this.state()).orientation === "flame") return height - (row + 1) * ROW_HEIGHT;
    const isTimeline = (await this.canvas.getAttribute("aria-label")).includes("time axis");
    return (isTimeline ? AXIS_HEIGHT : 0) + row * ROW_HEIGHT;
  }

  async pointAt(share, row) {
    const { x, y, width } = await this.canvas.boundingBox();
    return [x + share * width, y + (await this.rowTop(row)) + ROW_HEIGHT / 2];
  }

  async hover(share, row) {
    await this.page.mouse.move(...(await this.pointAt(share, row)));
  }

  async click(share, row, clickCount = 1) {
    await this.page.mouse.click(...(await this.pointAt(share, row)), { clickCount });
  }

  /** The boxes that are drawn on a row, read off a line of pixels above their text and below any outline. */
  async boxesOn(row, offset = 2) {
    return this.canvas.evaluate(
      (canvas, y) => {
        const { data } = canvas.getContext("2d").getImageData(0, y * devicePixelRatio, canvas.width, 1);
        const boxes = [];
        for (let x = 0; x < canvas.width; x++) {
          const color = [...data.subarray(4 * x, 4 * x + 4)];
          const last = boxes.at(-1);
          if (last?.end === x && String(last.color) === String(color)) last.end++;
          else if (color[3] === 255) boxes.push({ start: x, end: x + 1, color });
        }
        return boxes
          .filter(({ start, end }) => end - start > 2 * devicePixelRatio)
          .map(({ start, end, color }) => {
            const channels = color.slice(0, 3);
            const isColorful = Math.max(...channels) - Math.min(...channels) > 25;
            return { from: start / canvas.width, to: end / canvas.width, color: channels, isColorful };
          });
      },
      (await this.rowTop(row)) + offset,
    );
  }

  /** The first boxes on a row span these shares of the canvas, to within the gap between boxes and an outline. */
  draws(row, ...extents) {
    return eventually(async () => {
      const boxes = await this.boxesOn(row);
      assert.ok(boxes.length >= extents.length, `row ${row} has ${boxes.length} boxes`);
      extents.forEach(([from, to], index) => {
        assertNear(boxes[index].from, from, 0.004);
        assertNear(boxes[index].to, to, 0.004);
      });
    });
  }
}

/** Runs in the page. Delays each message to a worker, in order, as a busy machine does. */
function addLag(longestMs) {
  const { postMessage } = Worker.prototype;
  // The real timer, since a test may pause the page's clock.
  const { setTimeout } = globalThis;
  Worker.prototype.postMessage = function (...args) {
    const delay = new Promise((resolve) => setTimeout(resolve, Math.random() * longestMs));
    this.sent = Promise.all([this.sent, delay]).then(() => postMessage.apply(this, args));
  };
}

/** Runs in the page. Holds back the first question of this name and all after it, until the result is called. */
function holdQuestions({ method, nth }) {
  const { postMessage } = Worker.prototype;
  const held = [];
  Worker.prototype.postMessage = function (request, transfer) {
    if (held.length > 0 || (request.method === method && --nth === 0))
      held.push(() => this.postMessage(request, transfer));
    else postMessage.call(this, request, transfer);
  };
  return () => {
    Worker.prototype.postMessage = postMessage;
    for (const send of held) send();
  };
}

/** A new page for one test, which fails if the page throws, logs an error or asks for anything but its own files. */
export async function newViewer(
  context,
  {
    url = pathToFileURL(join(root, "dist/page/index.html")).href,
    allowed = new URL(".", url).href,
    expectedErrors,
    status = "empty",
    inBrowser = browser,
    ...options
  } = {},
) {
  const page = await inBrowser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (fault) => faults.push(fault.message));
  page.on(
    "console",
    (message) => message.type() === "error" && !expectedErrors?.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => {
    if (!request.url().startsWith(allowed) && !/^(blob|data):/.test(request.url())) faults.push(request.url());
  });
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  if (process.env.FLAMELET_LAG_MS) await page.addInitScript(addLag, Number(process.env.FLAMELET_LAG_MS));
  await page.goto(url);
  const viewer = new Viewer(page);
  if (status) await viewer.hasStatus(status);
  return viewer;
}

/** It fails if the page asks for anything but itself. */
export function openReport(context, path, options) {
  const url = pathToFileURL(path).href;
  return newViewer(context, { url, allowed: url, status: "ready", offline: true, ...options });
}
