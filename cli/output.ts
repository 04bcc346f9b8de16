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
  writeFile,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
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

/** For a file, Node's own stream takes a short write for success, so a full disk would go unnoticed. */
export function writeStandardOutput(data: string | Uint8Array): void {
  if (!fstatSync(1).isFile()) return void process.stdout.write(data);
  try {
    writeFileSync(1, data);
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

/** Writes atomically: to a temporary file in the same folder, which is then renamed. */
async function replaceFile(target: string, data: string | Uint8Array, mode: number | undefined): Promise<void> {
  const temporary = join(dirname(target), `.flamelet-${crypto.randomUUID()}`);
  const release = removeOnSignal(temporary);
  try {
    // Opened at once and written in the background, so that a signal is handled, and always finds the file.
    const file = openSync(temporary, "wx", mode);
    await promisify(writeFile)(file, data).finally(() => closeSync(file));
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
    release();
  }
}

export async function writeOutput(path: string, data: string | Uint8Array): Promise<void> {
  if (path === "-") return writeStandardOutput(data);
  const existing = statOf(path);
  try {
    // A device or a pipe must not be replaced.
    if (existing && !existing.isFile()) writeFileSync(path, data);
    else await replaceFile(existing ? realpathSync(path) : path, data, existing?.mode);
  } catch (fault) {
    throw unwritable(path, fault);
  }
}

/** In a folder that only the user can read. */
export function temporaryReportPath(): string {
  return join(mkdtempSync(join(tmpdir(), "flamelet-")), "report.html");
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
