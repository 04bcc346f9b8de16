import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  mkdtempSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { FlameletError, messageOf } from "../web/engine/errors.ts";

function statOf(path: string): Stats | undefined {
  try {
    return path === "-" ? fstatSync(0) : statSync(path);
  } catch {
    return undefined;
  }
}

function unwritable(path: string, fault: unknown): FlameletError {
  return new FlameletError("bad-input", `${path} could not be written (${messageOf(fault)}).`);
}

/** Refuses an output that is unwritable or is also an input, even through a link or a redirected standard input. */
export function checkOutput(path: string, inputs: readonly string[]): void {
  if (path === "-") return;
  const output = statOf(path);
  const isOutput = (input: Stats | undefined) =>
    output?.isFile() && input?.dev === output.dev && input.ino === output.ino;
  if (inputs.map(statOf).some(isOutput))
    throw new FlameletError("bad-request", `${path} is also an input, and would be lost. Name another output.`);
  if (output?.isDirectory()) throw unwritable(path, "it is a folder");
  try {
    accessSync(output ? path : dirname(path), constants.W_OK);
  } catch (fault) {
    throw unwritable(path, fault);
  }
}

/**
 * Waits until all is written, so that a long output is not buffered for a slow reader. A reader may go early, as `head` does.
 */
function writeAll(file: number, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? Buffer.from(data) : data;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(file, bytes, written);
    } catch (fault) {
      const { code } = fault as NodeJS.ErrnoException;
      if (code === "EPIPE") return;
      if (code !== "EAGAIN") throw fault;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1); // the pipe is full, and set not to block
    }
  }
}

export function writeStandardOutput(data: string | Uint8Array): void {
  // On Windows, only Node's stream converts text for a console.
  if (process.platform === "win32" && process.stdout.isTTY) return void process.stdout.write(Buffer.from(data));
  try {
    writeAll(1, data);
  } catch (fault) {
    throw unwritable("The output", fault);
  }
}

/** Removes the file if a signal ends the process before the returned function is called. */
function removeOnSignal(path: string): () => void {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  const release = () => {
    for (const signal of signals) process.off(signal, remove);
  };
  const remove = (signal: NodeJS.Signals) => {
    rmSync(path, { force: true });
    release();
    process.kill(process.pid, signal);
  };
  for (const signal of signals) process.on(signal, remove);
  return release;
}

type Write = (data: string | Uint8Array) => void;

/**
 * Writes what `produce` passes on. A file is replaced atomically: a temporary one in the same folder is made at the
 * first write, and then renamed. A device or a pipe is written to as it is.
 */
export async function writeOutput(path: string, produce: (write: Write) => Promise<void>): Promise<void> {
  if (path === "-") return produce(writeStandardOutput);
  const existing = statOf(path);
  const target = existing?.isFile() ? realpathSync(path) : path;
  const temporary =
    existing && !existing.isFile() ? undefined : join(dirname(target), `.flamelet-${crypto.randomUUID()}`);
  let file: number | undefined;
  let release = () => {};
  function attempt(work: () => void): void {
    try {
      work();
    } catch (fault) {
      throw unwritable(path, fault);
    }
  }
  const write: Write = (data) =>
    attempt(() => {
      if (file === undefined && temporary) release = removeOnSignal(temporary);
      file ??= temporary ? openSync(temporary, "wx", existing?.mode) : openSync(path, "w");
      writeAll(file, data);
    });
  try {
    await produce(write)
      .then(() => write(""))
      .finally(() => file !== undefined && attempt(() => closeSync(file as number)));
    // A signal that came during the writing is handled in this turn.
    await new Promise((resolve) => setTimeout(resolve));
    if (temporary) attempt(() => renameSync(temporary, target));
  } finally {
    if (temporary) rmSync(temporary, { force: true });
    release();
  }
}

/** In a folder that only the user can read. */
export function temporaryReportPath(): string {
  return join(mkdtempSync(join(require("node:os").tmpdir(), "flamelet-")), "report.html");
}

/** Says whether a browser seems to have started. $BROWSER names the program, if it is set. */
export async function openInBrowser(path: string): Promise<boolean> {
  const { spawn } = await import("node:child_process");
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };
  const line = process.env.BROWSER || (openers[process.platform] ?? "xdg-open");
  const [program = "", ...flags] = statOf(line) ? [line] : line.trim().split(/\s+/);
  return new Promise((resolve) => {
    const child = spawn(program, [...flags, pathToFileURL(path).href], { stdio: "ignore", detached: true });
    // A browser that is still running by then has started. Windows' explorer exits with 1 even when it has worked.
    const timer = setTimeout(resolve, 1000, true);
    const settle = (hasStarted: boolean) => {
      clearTimeout(timer);
      resolve(hasStarted);
    };
    child.on("error", () => settle(false)).on("exit", (status) => settle(status === 0 || program === "explorer"));
    child.unref();
  });
}
