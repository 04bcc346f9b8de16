// Reads perf.data through the user's own `perf script`, which alone can find the recording's symbols.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { realpath } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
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
  // The real path is absolute, so perf cannot take it for an option or for its standard input.
  const perf = spawn("perf", ["script", "-i", await realpath(path)], { stdio: ["ignore", "pipe", "pipe"] });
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
  // A pipe has no size, and would lose the bytes that were looked at.
  if (file.size === undefined) return file;
  // If this fails, so does reading the file, which gives the reason.
  const head = await buffer(createReadStream(path, { start: 0, end: PERF_DATA_MARK.length - 1 })).catch(
    () => undefined,
  );
  return head && isPerfData(head) ? { name: path, data: perfScript(path) } : file;
};
