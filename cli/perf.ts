// Reads perf.data through the user's own `perf script`, which alone can find the recording's symbols.
import { once } from "node:events";
import { realpathSync } from "node:fs";
import { type Chunks, InputError } from "../web/codecs/chunks.ts";
import { isPerfData, PERF_DATA_MARK } from "../web/codecs/perf-data.ts";
import { type FileOpener, fileAt } from "../web/node/read.ts";
import { complain } from "./terminal.ts";

/** perf may repeat a complaint for every sample. The reason that it stopped comes last. */
const MOST_MESSAGE_LENGTH = 2000;

function notStarted({ code, message }: NodeJS.ErrnoException): never {
  const cause = code === "ENOENT" ? "perf is not on the PATH" : `perf could not be started (${message})`;
  throw new InputError(
    `This is a perf.data file, and ${cause}. Install perf, or convert the file where it was recorded: perf script -i FILE > out.perf`,
  );
}

async function* perfScript(path: string): Chunks {
  const { spawn } = await import("node:child_process");
  // The real path is absolute, so perf cannot take it for an option or for its standard input.
  const perf = spawn("perf", ["script", "-i", realpathSync(path)], { stdio: ["ignore", "pipe", "pipe"] });
  await once(perf, "spawn").catch(notStarted);
  const closed = once(perf, "close");
  let errors = "";
  perf.stderr.setEncoding("utf8").on("data", (text: string) => {
    errors = (errors + text).slice(-MOST_MESSAGE_LENGTH);
  });
  let isEmpty = true;
  try {
    for await (const chunk of perf.stdout) {
      isEmpty = false;
      yield chunk;
    }
    const [status, signal] = await closed;
    const message = errors.replace(/\s+/g, " ").trim();
    const detail = message ? `: ${message}` : ".";
    if (status !== 0) throw new InputError(`perf script failed (${signal ?? `exit status ${status}`})${detail}`);
    if (isEmpty) throw new InputError(`perf script printed no samples${detail}`);
    if (message) complain(`warning: ${path}: perf script said${detail}`);
  } finally {
    perf.kill();
  }
}

/** As `fileAt`, but a perf.data file gives its text. */
export const fileOrPerfScript: FileOpener = async (path) => {
  const file = await fileAt(path);
  try {
    // A pipe has no slices, and would lose the bytes that were looked at.
    for await (const head of file.slice?.(0, PERF_DATA_MARK.length) ?? [])
      if (isPerfData(head)) return { name: path, data: perfScript(path) };
  } catch {
    // Reading the file will fail too, and give the reason.
  }
  return file;
};
