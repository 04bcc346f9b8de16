import { promises as fs } from "node:fs";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { asFlameletError } from "../web/engine/errors.ts";
import type { LocalEngine } from "../web/node/local-engine.ts";
import { fileAt, inputOf } from "../web/node/read.ts";
import { complain } from "./terminal.ts";

/** Files that are copied together get about the same time. */
const COPYING_MS = 2000;

/** Undefined for a script that is not on this machine. Windows would fetch a path that names a host. */
function localPathOf(script: string): string | undefined {
  try {
    const path = script.startsWith("file:") ? fileURLToPath(script) : script;
    return isAbsolute(path) && !/^[/\\]{2}/.test(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** When the newest of the files was written. Infinity if that is not known for one. */
async function lastChangeOf(paths: readonly string[]): Promise<number> {
  const all = await Promise.all(paths.map((path) => fs.stat(path).catch(() => undefined)));
  return all.reduce((last, one) => Math.max(last, one?.isFile() ? one.mtimeMs : Infinity), 0);
}

/** Adds `app.js.map` for each local `app.js` that the profiles have, unless the user gave a map for it. */
export async function addMapsBesideScripts(engine: LocalEngine, recordings: readonly string[]): Promise<void> {
  let recordedAt: number | undefined;
  for (const script of await engine.call("startFindingMaps")) {
    const path = localPathOf(script)?.concat(".map");
    const stats = path ? await fs.stat(path).catch(() => undefined) : undefined;
    if (!path || !stats?.isFile()) continue;
    recordedAt ??= await lastChangeOf(recordings);
    // A rebuilt map can pass the test of fit, if functions have only changed places.
    if (stats.mtimeMs > recordedAt + COPYING_MS)
      complain(`warning: ${path} is newer than the recording. If it was rebuilt since, its names may be wrong.`);
    const input = async () => inputOf(await fileAt(path), {});
    await engine
      .use(async (core) => {
        // Anything else under that name would be merged as a recording.
        if ((await core.kindOf(await input())) === "names") await core.add(await input());
        else complain(`warning: ${path} is no source map, and was not used.`);
      })
      .catch((fault) => {
        if (asFlameletError(fault).isFatal) throw fault;
        complain(`warning: ${asFlameletError(fault).message}`);
      });
  }
}
