// Retakes the manual's pictures: those named as arguments, or else all.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./lib/browser.mjs";
import { root } from "./lib/process.mjs";

/** @import { Page } from "playwright-core" */

const cpuProfile = "demo/samples/rideshare-cpu.pb.gz";

/** @type {Record<string, {files: string[], pose(page: Page): Promise<void>}>} */
const pictures = {
  flamelet: {
    files: [cpuProfile],
    async pose(page) {
      await page.hover("flamelet-viewer[status=ready] canvas.main", { position: { x: 70, y: 150 } });
      await page.waitForSelector(".tooltip");
    },
  },
  comparing: {
    files: ["tests/fixtures/rideshare-cpu-before.pb.gz", cpuProfile],
    async pose(page) {
      await page.locator(".file-choice").getByRole("button", { name: "Compare" }).click();
      await page.waitForSelector(".scale");
    },
  },
  regression: {
    files: ["demo/samples/orders-regression.flamelet"],
    async pose(page) {
      await page.getByText("Source at main.go:155").click();
      await page.getByText("copy on write").first().waitFor();
    },
  },
  traces: {
    files: ["demo/samples/checkout.otlp.json.gz"],
    async pose(page) {
      await page.waitForSelector("flamelet-viewer[status=ready]");
    },
  },
};

const wanted = process.argv.slice(2);
const browser = await launchChromium();
for (const [name, { files, pose }] of Object.entries(pictures)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const page = await browser.newPage({ viewport: { width: 1280, height: 680 }, deviceScaleFactor: 1.5 });
  await page.goto(pathToFileURL(join(root, "dist/page/index.html")).href);
  await page.setInputFiles(
    "input[type=file]",
    files.map((file) => join(root, file)),
  );
  await pose(page);
  await page.waitForTimeout(500);
  await page.screenshot({ path: join(root, `docs/${name}.png`) });
  await page.close();
}
await browser.close();
