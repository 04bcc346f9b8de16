import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import type { ExportFormat, ExportOptions } from "../web/contract/types.ts";
import type { Command, ReportOptions } from "../web/engine/engine.ts";
import { FlameletError, messageOf } from "../web/engine/errors.ts";
import { groupings, scales, type TimeRange, type Transform } from "../web/engine/view-state.ts";
import { extensions } from "../web/share/exports.ts";

const text = { type: "string" } as const;
const texts = { type: "string", multiple: true } as const;
const flag = { type: "boolean" } as const;

const profileOptions = {
  metric: text,
  unit: text,
  by: text,
  where: text,
  range: text,
  "group-by-label": text,
  focus: texts,
  "focus-subtree": texts,
  merge: texts,
  keep: texts,
  drop: texts,
  "hide-std": flag,
  "collapse-recursion": flag,
  split: text,
  "correct-skew": flag,
};
const sideOptions = { base: texts, "base-where": text, "base-range": text, scale: text, slowest: flag };
const coverOptions = { title: text, note: text, redact: flag, search: text };
const options = {
  ...profileOptions,
  ...sideOptions,
  ...coverOptions,
  "fail-above": text,
  markdown: flag,
  output: { type: "string", short: "o" },
  to: text,
  json: flag,
  limit: text,
  invert: flag,
  function: text,
  id: text,
  help: { type: "boolean", short: "h" },
  version: flag,
} as const;

const forProfiles = Object.keys(profileOptions);
const forSides = [...forProfiles, ...Object.keys(sideOptions)];
const forFiles = [...forSides, ...Object.keys(coverOptions), "invert", "id"];
const flagsOf = {
  info: forProfiles,
  top: [...forProfiles, "limit"],
  tree: [...forProfiles, "limit", "invert", "function"],
  findings: forProfiles,
  diff: [...forSides, "fail-above", "markdown", "limit"],
  trace: ["id", "limit", "correct-skew"],
  report: [...forFiles, "output"],
  convert: [...forFiles, "output", "to"],
};
const commands = Object.keys(flagsOf) as (keyof typeof flagsOf)[];
const formats = Object.keys(extensions) as ExportFormat[];
const defaultLimits: Partial<Record<Command, number>> = { top: 20, tree: 30, diff: 20 };

export interface Request {
  paths: string[];
  /** How many of the paths, from the first, are the base. */
  baseCount: number;
  options: ExportOptions;
}

export interface Printing extends Request, Omit<ReportOptions, "state"> {
  command: Command;
  failAbove: number | undefined;
}

export interface Writing extends Request {
  format: ExportFormat | "report";
  /** Undefined for a report that is only to be opened. */
  output: string | undefined;
  isJson: boolean;
}

function refuse(message: string): never {
  throw new FlameletError("bad-request", `${message} See flamelet --help.`);
}

function split(args: string[]) {
  try {
    return parseArgs({ args, options, allowPositionals: true, tokens: true });
  } catch (fault) {
    return refuse(`${messageOf(fault).split(/\.\s/)[0]}.`);
  }
}

type Parsed = ReturnType<typeof split>;

function oneOf<Choice extends string>(
  name: string,
  value: string | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  if (value === undefined) return undefined;
  return choices.find((choice) => choice === value) ?? refuse(`${name} can be: ${choices.join(", ")}.`);
}

function rangeIn(name: string, value: string | undefined): TimeRange | undefined {
  if (value === undefined) return undefined;
  const [, from, to] =
    /^(\d+(?:\.\d+)?)?\.\.(\d+(?:\.\d+)?)?$/.exec(value) ??
    refuse(`${name} takes seconds, as in 1.5..3, 1.5.. or ..3.`);
  return { from: Number(from ?? 0), to: to === undefined ? undefined : Number(to) };
}

function transformsIn({ tokens }: Parsed): Transform[] {
  return tokens.flatMap((token): Transform[] => {
    if (token.kind !== "option") return [];
    const { name, value = "" } = token;
    if (name === "focus") return [{ kind: name, function: value }];
    if (name === "focus-subtree") return [{ kind: name, frame: value.split(";") }];
    if (name === "merge" || name === "keep" || name === "drop") return [{ kind: name, pattern: value }];
    if (name === "hide-std") return [{ kind: "hide-standard-library" }];
    return name === "collapse-recursion" ? [{ kind: name }] : [];
  });
}

function optionsIn(parsed: Parsed): ExportOptions {
  const { values } = parsed;
  const { metric, unit, where, split, slowest, id, title, note, redact, search, invert } = values;
  const transforms = transformsIn(parsed);
  return {
    ...{ metric, unit, where, split, slowest, id, title, note, redact },
    by: oneOf("--by", values.by, groupings),
    groupByLabel: values["group-by-label"],
    transforms: transforms.length > 0 ? transforms : undefined,
    correctSkew: values["correct-skew"],
    range: rangeIn("--range", values.range),
    baseRange: rangeIn("--base-range", values["base-range"]),
    baseWhere: values["base-where"],
    scale: oneOf("--scale", values.scale, scales),
    state: {
      search,
      inverted: invert,
      selection: values.function === undefined ? undefined : { function: values.function },
    },
  };
}

function printing(command: Command, { values }: Parsed, request: Request): Printing {
  const failAbove = values["fail-above"];
  if (failAbove !== undefined && !/^\d+(\.\d+)?%?$/.test(failAbove)) refuse("--fail-above takes a percentage.");
  if (values.json && values.markdown) refuse("Choose --json or --markdown.");
  if (values.limit !== undefined && !/^\d{1,9}$/.test(values.limit)) refuse("--limit takes a whole number.");
  const isFirstTheBase = command === "diff" && !values.base && !values.slowest;
  if (isFirstTheBase && request.paths.length > 2)
    refuse("With more than two files, name each of the base's with --base.");
  const readable = values.markdown ? "markdown" : "text";
  return {
    ...request,
    command,
    baseCount: isFirstTheBase ? request.paths.length - 1 : request.baseCount,
    limit: Number(values.limit ?? defaultLimits[command] ?? 0),
    style: values.json ? "json" : readable,
    failAbove: failAbove === undefined ? undefined : Number.parseFloat(failAbove),
  };
}

function writing(command: "report" | "convert" | undefined, { values }: Parsed, request: Request): Writing {
  const { output, json: isJson = false } = values;
  if (command && !output) refuse(`${command} needs -o FILE, or -o - for standard output.`);
  if (output === "-" && isJson) refuse("--json and -o - both want standard output.");
  const format =
    command === "convert"
      ? (oneOf("--to", values.to, formats) ?? refuse(`convert needs --to: ${formats.join(", ")}.`))
      : "report";
  const ofPicture = (["invert", "search"] as const).find((name) => values[name] !== undefined);
  if (ofPicture && ["folded", "pprof", "speedscope"].includes(format))
    refuse(`--${ofPicture} is for a picture, and --to ${format} writes the samples.`);
  return { ...request, format, output, isJson };
}

export function parseArguments(args: string[]): Printing | Writing | "help" | "version" {
  const parsed = split(args);
  const { values, positionals } = parsed;
  if (values.help) return "help";
  if (values.version) return "version";

  // With no command, the files are opened in a browser. A bare word that is no file is a mistyped command.
  const [word = ""] = positionals;
  const command = commands.find((name) => name === word);
  if (!command && /^[a-z]*$/.test(word) && !existsSync(word))
    refuse(`Name a command, or a file to open. The commands are: ${commands.join(", ")}.`);
  const named = command ? positionals.slice(1) : positionals;
  const stray = Object.keys(values).find(
    (name) => name !== "json" && !(command ? flagsOf[command] : forFiles).includes(name),
  );
  if (stray) refuse(`${command ?? "Opening a file"} does not take --${stray}.`);
  if (named.length === 0) refuse(`${command} needs a file, or - for standard input.`);
  const paths = [...(values.base ?? []), ...named];
  if (paths.indexOf("-") !== paths.lastIndexOf("-")) refuse("Standard input can be read only once.");

  const request = { paths, baseCount: values.base?.length ?? 0, options: optionsIn(parsed) };
  return !command || command === "report" || command === "convert"
    ? writing(command, parsed, request)
    : printing(command, parsed, request);
}
