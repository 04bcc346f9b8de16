// Retakes the README's picture.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./lib/browser.mjs";
import { root } from "./lib/process.mjs";

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 680 }, deviceScaleFactor: 1.5 });
await page.goto(pathToFileURL(join(root, "dist/page/index.html")).href);
await page.click("#samples button");
await page.waitForSelector("flamelet-viewer[status=ready]");

await page.hover("canvas.main", { position: { x: 70, y: 150 } });
await page.waitForSelector(".tooltip");
await page.waitForTimeout(500);
await page.screenshot({ path: join(root, "docs/flamelet.png") });
await browser.close();
