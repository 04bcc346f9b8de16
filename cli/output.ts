import {
  accessSync,
  constants,
  fstatSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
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

/** Writes atomically: to a temporary file in the same folder, which is then renamed. */
export function writeOutput(path: string, data: string | Uint8Array): void {
  if (path === "-") return void process.stdout.write(data);
  const existing = statOf(path);
  const target = existing?.isFile() ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.flamelet-${crypto.randomUUID()}`);
  try {
    // A device or a pipe must not be replaced.
    if (existing && !existing.isFile()) {
      writeFileSync(path, data);
      return;
    }
    writeFileSync(temporary, data, { flag: "wx", mode: existing?.mode });
    renameSync(temporary, target);
  } catch (fault) {
    rmSync(temporary, { force: true });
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
