import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { installSystemPackages } from "./packages.mjs";
import { attempt, findProgram, stop } from "./process.mjs";

function findChromium() {
  const downloaded = chromium.executablePath();
  const installed = process.env.CHROMIUM ?? findProgram("chromium", "google-chrome", "chromium-browser");
  return installed ?? (existsSync(downloaded) ? downloaded : undefined);
}

/** The path of a Chromium: the system's if there is one or it can be installed, else Playwright's download. */
function chromiumPath() {
  if (!findChromium()) installSystemPackages(["chromium", "fonts-dejavu-core"]);
  if (!findChromium()) attempt("npx", ["playwright-core", "install", "--no-shell", "chromium"]);
  return findChromium() ?? stop("Chromium could not be installed. Install it, and put it on PATH or in $CHROMIUM.");
}

/** Prefers the headless shell, because the full browser's UI nearly doubles the cost of each test's new page. */
export function testChromiumPath() {
  const find = () => process.env.CHROMIUM ?? findProgram("chromium-headless-shell");
  if (!find() && !findChromium()) installSystemPackages(["chromium-headless-shell", "fonts-dejavu-core"]);
  return find() ?? chromiumPath();
}

export function launchChromium(executablePath = chromiumPath(), flags = /** @type {string[]} */ ([])) {
  return chromium.launch({ executablePath, args: ["--disable-quic", ...flags] });
}

/** @param {...string} flags */
export function launchTestChromium(...flags) {
  return launchChromium(testChromiumPath(), flags);
}

/** The path of the system's Firefox, installed if need be. */
export function firefoxPath() {
  const find = () => process.env.FIREFOX ?? findProgram("firefox", "firefox-esr");
  if (!find()) installSystemPackages(["firefox-esr"]);
  return find() ?? stop("Firefox could not be installed. Install it, and put it on PATH or in $FIREFOX.");
}

/** The path of WebKitGTK's WebDriver, installed if it can be. There is none for macOS or Windows. */
export function webKitDriverPath() {
  const find = () => findProgram("Xvfb") && findProgram("WebKitWebDriver");
  if (!find()) installSystemPackages(["webkit2gtk-driver", "xvfb"]);
  return find();
}

// Playwright drives only its own build of Firefox.
export async function launchFirefox() {
  const { launch } = await import("puppeteer-core");
  return launch({ browser: "firefox", executablePath: firefoxPath() });
}
