#!/usr/bin/env node
import { version } from "../package.json";
import { exporterOf } from "../web/api/exporter.ts";
import { listedSource, supplierFor } from "../web/api/source.ts";
import { stateOfCommand } from "../web/api/states.ts";
import type { Input } from "../web/codecs/chunks.ts";
import { commands } from "../web/core/tables.generated.ts";
import type { Summary, ViewState } from "../web/core/types.ts";
import { asFlameletError } from "../web/engine/errors.ts";
import type { Folder } from "../web/engine/inputs.ts";
import { pathsIn } from "../web/node/folders.ts";
import { type LocalEngine, nodeHost } from "../web/node/local-engine.ts";
import { inputAt, inputOf, sharedFilesAt } from "../web/node/read.ts";
import { type Printing, parseArguments, type Request, refuse, type Writing } from "./arguments.ts";
import { helpText } from "./help.ts";
import { checkOutput, openInBrowser, temporaryReportPath, writeOutput, writeStandardOutput } from "./output.ts";
import { fileOrPerfScript } from "./perf.ts";
import { addMapsBesideScripts } from "./source-maps.ts";
import { clearProgress, complain, showProgress } from "./terminal.ts";

const BAD_INPUT = 1;
const BAD_USAGE = 2;
const REGRESSION = 3;

/** `diff BASE NEW` may have source maps and binaries too. Each is on the side of the recording before it. */
async function baseCountIn(engine: LocalEngine): Promise<number> {
  const [, second, third] = await engine.call("sourcesWithRecordings");
  if (third !== undefined)
    refuse("With more than two files, name each of the base's with --base, or give two folders.");
  return second ?? 0;
}

async function read(engine: LocalEngine, { paths, baseCount }: Request): Promise<Summary> {
  const options = { onProgress: showProgress };
  async function* inputs(): AsyncIterable<Input | Folder> {
    for (const path of paths)
      yield path === "-"
        ? inputOf({ name: "standard input", data: process.stdin }, options)
        : await inputAt(path, options, fileOrPerfScript);
  }
  await engine.add(inputs(), sharedFilesAt(paths.filter((path) => path !== "-")));
  const inBase = baseCount ?? (await baseCountIn(engine));
  await addMapsBesideScripts(engine, paths);
  const summary = await engine.use((core) => core.open(inBase));
  for (const { message, count } of summary.warnings)
    complain(`warning: ${message}${count === "1" ? "" : ` (${count} in all)`}`);
  return summary;
}

/** An empty result is no error, but one that comes of a mistyped name should say so. */
async function warnOfMisnamedFocus(engine: LocalEngine, state: Partial<ViewState>): Promise<void> {
  if (!state.transforms?.some(({ kind }) => kind.startsWith("focus"))) return;
  const warning = await engine.call("misnamedFocus", state);
  if (warning) complain(`warning: ${warning}`);
}

async function print(
  engine: LocalEngine,
  summary: Summary,
  { command, options, limit, style, failAbove }: Printing,
): Promise<void> {
  const state = stateOfCommand(summary, command, options);
  await warnOfMisnamedFocus(engine, state);
  const sources = await listedSource(engine, state, supplierFor(nodeHost, engine, options));
  const output = await engine.call("runCommand", command, { state, limit, style, failAbove, sources });
  const isOfProfile = commands[command].options.some((group) => group === "query");
  if (isOfProfile && (await engine.call("addsSides", state))) {
    const selector = summary.comparison?.new.selector;
    complain(
      `warning: This holds two sides, and these are their sums. Try ${command === "diff" ? "" : "diff, or "}--where ${selector ? `'${selector}'` : "file=NAME"}.`,
    );
  }
  const gate = failAbove === undefined ? undefined : await engine.call("gate", state, failAbove);
  if (gate?.warning) complain(`warning: ${gate.warning}`);
  if (gate?.fails) process.exitCode = REGRESSION;
  clearProgress();
  writeStandardOutput(style === "json" ? `${output}\n` : output);
}

async function write(
  engine: LocalEngine,
  summary: Summary,
  { format, output, options, isJson }: Writing,
): Promise<void> {
  const exporter = exporterOf(nodeHost, engine, summary);
  const wishes = { ...options, onLoss: (message: string) => complain(`warning: ${message}`) };
  const report = format === "report" ? await exporter.report(wishes) : "";
  const path = output ?? temporaryReportPath();
  let bytes = 0;
  await writeOutput(path, async (writePart) => {
    const onPart = (part: string | Uint8Array) => {
      clearProgress();
      writePart(part);
      bytes += Buffer.byteLength(part);
    };
    if (format === "report") return onPart(report);
    for (const rest of await exporter.parts(format, wishes, onPart)) onPart(rest);
  });
  await warnOfMisnamedFocus(engine, { by: options.by, transforms: options.transforms });
  if (isJson) writeStandardOutput(`${JSON.stringify({ path, bytes })}\n`);
  else if (output === undefined) writeStandardOutput(`${path}\n`);
  if (output === undefined && !(await openInBrowser(path)))
    complain("No browser could be started. Open that file in one, or name one in $BROWSER.");
}

async function run(args: string[]): Promise<void> {
  const request = parseArguments(args);
  if (typeof request === "string") return writeStandardOutput(request === "help" ? helpText() : `${version}\n`);
  if ("format" in request && request.output !== undefined)
    checkOutput(
      request.output,
      request.paths.flatMap((path) => pathsIn(path) ?? path),
    );
  const engine = nodeHost.connect();
  const summary = await read(engine, request);
  await ("format" in request ? write(engine, summary, request) : print(engine, summary, request));
}

run(process.argv.slice(2)).catch((fault) => {
  const { code, message } = asFlameletError(fault);
  complain(message);
  process.exitCode = code === "bad-request" ? BAD_USAGE : BAD_INPUT;
});
