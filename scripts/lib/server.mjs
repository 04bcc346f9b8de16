import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/**
 * Returns true if it has answered the request for this path.
 * @typedef {(path: string, response: import("node:http").ServerResponse) => boolean} Interceptor
 */

/**
 * Serves a folder on loopback. If the port is taken, it uses any free one.
 * @param {string} folder
 * @param {number} port
 * @param {Interceptor} [intercept]
 * @returns {Promise<{url: string, close(): void}>}
 */
export function serve(folder, port, intercept) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing drops any "..", and nothing is decoded, so a path cannot leave the folder.
      const path = new URL(request.url ?? "/", "http://localhost").pathname.replace(/\/$/, "/index.html");
      if (intercept?.(path, response)) return;
      const body = await readFile(join(folder, path));
      const type = `${TYPES[extname(path)] ?? "text/plain"}; charset=utf-8`;
      response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(body);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  return new Promise((resolve, reject) => {
    server.once("error", () => server.once("error", reject).listen(0, "127.0.0.1"));
    server.once("listening", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ url: `http://127.0.0.1:${address.port}/`, close: () => server.close().closeAllConnections() });
    });
    server.listen(port, "127.0.0.1");
  });
}
