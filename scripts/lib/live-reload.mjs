import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "./server.mjs";

// A file of its own, because the page's CSP allows no inline script.
const CLIENT = `new EventSource("builds").onmessage = () => location.reload();`;

/**
 * Serves the page with a script that reloads it on request. The files on disk stay as they were built.
 * @param {string} folder
 * @param {number} port
 */
export async function serveWithReload(folder, port) {
  /** @type {Set<import("node:http").ServerResponse>} */
  const pages = new Set();
  const { url } = await serve(folder, port, (path, response) => {
    /** @param {string} type */
    const start = (type) => response.writeHead(200, { "content-type": type, "cache-control": "no-cache" });
    if (path === "/index.html") {
      const page = readFileSync(join(folder, path), "utf8");
      start("text/html; charset=utf-8").end(page.replace("</head>", '<script src="reload.js"></script></head>'));
    } else if (path === "/reload.js") {
      start("text/javascript").end(CLIENT);
    } else if (path === "/builds") {
      start("text/event-stream").flushHeaders();
      pages.add(response.on("close", () => pages.delete(response)));
    } else {
      return false;
    }
    return true;
  });
  return {
    url,
    reload() {
      for (const page of pages) page.write("data: built\n\n");
    },
  };
}
