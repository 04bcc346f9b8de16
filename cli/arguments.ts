import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { suggestionFor, unknownName } from "../web/api/options.ts";
import { type CommandName, type CommandOptions, takesText } from "../web/api/states.ts";
import type { ExportFormat } from "../web/contract/types.ts";
import { commands } from "../web/core/tables.generated.ts";
import type { TimeRange } from "../web/core/types.ts";
import type { CommandRequest } from "../web/engine/engine.ts";
import { FlameletError, messageOf } from "../web/engine/errors.ts";
import { extensions } from "../web/share/exports.ts";
import { type Flag, flags, opening, takes, usages } from "./flags.ts";

export interface Request {
  paths: string[];
  /** How many of the paths, from the first, are the base. Undefined if that depends on which are recordings. */
  baseCount: number | undefined;
  options: CommandOptions;
}

export interface Printing extends Request, Omit<CommandRequest, "state"> {
  command: CommandName;
  failAbove: number | undefined;
}

export interface Writing extends Request {
  format: ExportFormat | "report";
  /** Undefined for a report that is only to be opened. */
  output: string | undefined;
  isJson: boolean;
}

export function refuse(message: string): never {
  throw new FlameletError("bad-request", `${message} See flamelet --help.`);
}

/** Every occurrence of a flag, in order, and the other arguments. A switch's value is empty. */
function split(args: string[]): { given: { name: string; flag: Flag; value: string }[]; positionals: string[] } {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { operand, short }]) => [
      name,
      { type: operand ? ("string" as const) : ("boolean" as const), ...(short && { short }) },
    ]),
  );
  try {
    const { tokens, positionals } = parseArgs({ args, options, allowPositionals: true, tokens: true });
    const given = tokens.flatMap((token) =>
      token.kind === "option" ? [{ name: token.name, flag: flags[token.name] as Flag, value: token.value ?? "" }] : [],
    );
    return { given, positionals };
  } catch (fault) {
    const [, start] = /^Unknown option '(-[^']*)'/.exec(messageOf(fault)) ?? [];
    // `-limit` is reported as `-l`.
    const unknown = start?.startsWith("--") ? start : start && args.find((arg) => arg.startsWith(start));
    const known = Object.keys(flags).map((name) => `--${name}`);
    return refuse(unknown ? unknownName("option", unknown, known) : `${messageOf(fault).split(/\.\s/)[0]}.`);
  }
}

type Given = ReturnType<typeof split>["given"];

function rangeIn(name: string, value: string): TimeRange {
  const [, from, to] =
    /^(\d+(?:\.\d+)?)?\.\.(\d+(?:\.\d+)?)?$/.exec(value) ??
    refuse(`--${name} takes seconds, as in 1.5..3, 1.5.. or ..3.`);
  return { from: Number(from ?? 0), to: to === undefined ? undefined : Number(to) };
}

/** Parses a flag's value as its operand says. */
function parsed({ name, flag: { operand, choices }, value }: Given[number]): unknown {
  if (choices && !choices.includes(value))
    refuse(`--${name} can be: ${choices.join(", ")}. ${suggestionFor(value, choices) ?? ""}`.trim());
  if (operand === "FROM..TO") return rangeIn(name, value);
  if (operand === "N") return /^\d{1,9}$/.test(value) ? Number(value) : refuse(`--${name} takes a whole number.`);
  if (operand === "PERCENT")
    return /^\d+(\.\d+)?%?$/.test(value) ? Number.parseFloat(value) : refuse(`--${name} takes a percentage.`);
  return operand === undefined ? true : value;
}

/** The values of the flags that the API does not have. */
interface OwnFlags {
  json?: true;
  markdown?: true;
  "fail-above"?: number;
  output?: string;
  to?: ExportFormat;
}

function optionsOf(given: Given): CommandOptions {
  const transforms = given.flatMap(({ flag, value }) => flag.transform?.(value) ?? []);
  const twins = given.flatMap((each) => (each.flag.option ? [[each.flag.option, parsed(each)]] : []));
  const own = given.flatMap(({ name, value }) => (name === "own" ? [value] : []));
  return { ...Object.fromEntries(twins), ...(own.length > 0 && { own }), ...(transforms.length > 0 && { transforms }) };
}

function printing(command: CommandName, own: OwnFlags, request: Request): Printing {
  const { baseCount, options } = request;
  if (own.json && own.markdown) refuse("Choose --json or --markdown.");
  const isFirstTheBase = commands[command].operands.startsWith("BASE ") && baseCount === 0 && !options.slowest;
  const readable = own.markdown ? "markdown" : "text";
  return {
    ...request,
    command,
    baseCount: isFirstTheBase ? undefined : baseCount,
    limit: options.limit ?? commands[command].defaultLimit,
    style: own.json ? "json" : readable,
    failAbove: own["fail-above"],
  };
}

function writing(command: string | undefined, { output, json, to }: OwnFlags, request: Request): Writing {
  if (command && !output) refuse(`${command} needs -o FILE, or -o - for standard output.`);
  if (output === "-" && json) refuse("--json and -o - both want standard output.");
  if (command === "convert" && !to) refuse(`convert needs --to: ${Object.keys(extensions).join(", ")}.`);
  return { ...request, format: to ?? "report", output, isJson: json ?? false };
}

const isPrinting = (name: string | undefined): name is CommandName => Object.hasOwn(commands, name ?? "");

export function parseArguments(args: string[]): Printing | Writing | "help" | "version" {
  const { given, positionals } = split(args);
  const about = (["help", "version"] as const).find((wanted) => given.some(({ name }) => name === wanted));
  if (about) return about;

  // A bare word that is not a file is a mistyped command.
  const [word = ""] = positionals;
  const command = Object.hasOwn(usages, word) ? word : undefined;
  if (!command && /^[a-z]*$/.test(word) && !existsSync(word))
    refuse(
      `Name a command, or a file to open. ${suggestionFor(word, Object.keys(usages)) ?? `The commands are: ${Object.keys(usages).join(", ")}.`}`,
    );
  const stray = given.find(({ flag }) => !takes((command && usages[command]) || opening, flag));
  if (stray) refuse(`${command ?? "Opening a file"} does not take --${stray.name}.`);

  const named = positionals.slice(command ? 1 : 0);
  const hasText = isPrinting(command) && takesText(command);
  const text = hasText ? { search: named.shift() } : {};
  if (named.length === 0)
    refuse(`${command} needs ${hasText ? "a text and then " : ""}a file, or - for standard input.`);
  const base = given.flatMap(({ name, value }) => (name === "base" ? [value] : []));
  const paths = [...base, ...named];
  if (paths.indexOf("-") !== paths.lastIndexOf("-")) refuse("Standard input can be read only once.");

  const request = { paths, baseCount: base.length, options: { ...optionsOf(given), ...text } };
  const own: OwnFlags = Object.fromEntries(given.map((each) => [each.name, parsed(each)]));
  return isPrinting(command) ? printing(command, own, request) : writing(command, own, request);
}
