import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/**
 * Serves a folder on loopback, on the port asked for or, if that is taken, on any.
 * @param {string} folder
 * @param {number} port
 * @returns {Promise<{url: string, close(): void}>}
 */
export function serve(folder, port) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing drops any "..", and nothing is decoded, so a path cannot leave the folder.
      const path = new URL(request.url ?? "/", "http://localhost").pathname.replace(/\/$/, "/index.html");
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
