#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { version } from "../package.json";
import { Engine } from "../web/engine/engine.ts";
import { asFlameletError, FlameletError } from "../web/engine/errors.ts";
import { comparisonOf, slowestAgainstTypical } from "../web/engine/opening-state.ts";
import type { Summary } from "../web/engine/replies.ts";
import type { Comparison } from "../web/engine/view-state.ts";
import { type DiffRequest, parseArguments } from "./arguments.ts";
import { help } from "./help.ts";
import { gunzipInNode, sourceAt } from "./sources.ts";

const BAD_INPUT = 1;
const BAD_USAGE = 2;
const REGRESSION = 3;

/** Messages quote files and their names, so nothing in them may reach the terminal as a command. */
function complain(message: string): void {
  const spelledOut = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  console.error(`flamelet: ${message.replace(/[\p{Cc}\p{Bidi_Control}]/gu, spelledOut)}`);
}

function sidesOf(
  summary: Summary,
  { baseCount, where, baseWhere, scale, isOfSlowest }: DiffRequest,
): Comparison | undefined {
  if (isOfSlowest && !summary.traces)
    throw new FlameletError("bad-request", `${summary.name} holds a profile, and --slowest is for spans.`);
  const sides: Comparison | undefined = isOfSlowest ? slowestAgainstTypical.compare : comparisonOf(summary, baseCount);
  if (baseWhere === undefined) return sides && { ...sides, scale };
  return { base: { ...sides?.base, selector: baseWhere }, new: { ...sides?.new, selector: where }, scale };
}

async function output(args: string[]): Promise<string> {
  const invocation = parseArguments(args);
  if (invocation === "help") return help;
  if (invocation === "version") return `${version}\n`;

  const module = await WebAssembly.compile(readFileSync(new URL("engine.wasm", import.meta.url)));
  const engine = await Engine.create(module, gunzipInNode);
  for (const path of invocation.paths) await engine.add(sourceAt(path));
  const summary = engine.open(invocation.diff?.baseCount);
  for (const { message, count } of summary.warnings)
    complain(`warning: ${message}${count === "1" ? "" : ` (${count} in all)`}`);
  const { command, options, diff } = invocation;
  const report = engine.report(command, {
    ...options,
    state: { ...options.state, compare: diff && sidesOf(summary, diff) },
  });
  if (diff?.failAbove !== undefined && engine.hasRegressionAbove(diff.failAbove)) process.exitCode = REGRESSION;
  return options.style === "json" ? `${report}\n` : report;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (fault: NodeJS.ErrnoException) => {
  if (fault.code === "EPIPE") return;
  complain(`The output could not be written (${fault.message}).`);
  process.exitCode = BAD_INPUT;
});

try {
  process.stdout.write(await output(process.argv.slice(2)));
} catch (fault) {
  const { code, message } = asFlameletError(fault);
  complain(message);
  process.exitCode = code === "bad-request" ? BAD_USAGE : BAD_INPUT;
}
