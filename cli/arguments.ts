import { parseArgs } from "node:util";
import type { Command, ReportOptions } from "../web/engine/engine.ts";
import { FlameletError, messageOf } from "../web/engine/errors.ts";
import { slowestAgainstTypical } from "../web/engine/opening-state.ts";
import { type Comparison, groupings, scales, type Transform } from "../web/engine/view-state.ts";

const text = { type: "string" } as const;
const texts = { type: "string", multiple: true } as const;
const flag = { type: "boolean" } as const;

const profileOptions = {
  metric: text,
  unit: text,
  by: text,
  where: text,
  "group-by": text,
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
const diffOptions = { base: texts, "base-where": text, scale: text, "fail-above": text, slowest: flag, markdown: flag };
const options = {
  ...profileOptions,
  ...diffOptions,
  json: flag,
  limit: text,
  invert: flag,
  function: text,
  id: text,
  help: { type: "boolean", short: "h" },
  version: flag,
} as const;

const forProfiles = Object.keys(profileOptions);
const commands: Record<Command, { flags: string[]; defaultLimit: number }> = {
  info: { flags: forProfiles, defaultLimit: 0 },
  top: { flags: [...forProfiles, "limit"], defaultLimit: 20 },
  tree: { flags: [...forProfiles, "limit", "invert", "function"], defaultLimit: 30 },
  findings: { flags: forProfiles, defaultLimit: 0 },
  diff: { flags: [...forProfiles, ...Object.keys(diffOptions), "limit"], defaultLimit: 20 },
  trace: { flags: ["id", "limit", "correct-skew"], defaultLimit: 0 },
};

export interface DiffRequest {
  /** How many of the paths, from the first, are the base. */
  baseCount: number;
  where: string | undefined;
  baseWhere: string | undefined;
  scale: Comparison["scale"];
  failAbove: number | undefined;
  /** The slowest requests against the typical ones. */
  isOfSlowest: boolean;
}

export interface Request {
  command: Command;
  paths: string[];
  options: ReportOptions;
  diff: DiffRequest | undefined;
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

function diffRequest({ values }: Parsed, pathCount: number): DiffRequest {
  const failAbove = values["fail-above"];
  if (failAbove !== undefined && !/^\d+(\.\d+)?%?$/.test(failAbove)) refuse("--fail-above takes a percentage.");
  if (values.json && values.markdown) refuse("Choose --json or --markdown.");
  if (values.slowest && (values.base || values["base-where"] !== undefined)) refuse("--slowest chooses its own base.");
  if (!values.base && !values.slowest && pathCount > 2)
    refuse("With more than two files, name each of the base's with --base.");
  return {
    baseCount: values.slowest ? 0 : (values.base?.length ?? pathCount - 1),
    isOfSlowest: values.slowest ?? false,
    where: values.where,
    baseWhere: values["base-where"],
    scale: oneOf("--scale", values.scale, scales),
    failAbove: failAbove === undefined ? undefined : Number.parseFloat(failAbove),
  };
}

export function parseArguments(args: string[]): Request | "help" | "version" {
  const parsed = split(args);
  const { values, positionals } = parsed;
  if (values.help) return "help";
  if (values.version) return "version";

  const [word, ...named] = positionals;
  const names = Object.keys(commands) as Command[];
  const command = oneOf("The command", word, names) ?? refuse(`Name a command: ${names.join(", ")}.`);
  const { flags, defaultLimit } = commands[command];
  const stray = Object.keys(values).find((name) => name !== "json" && !flags.includes(name));
  if (stray) refuse(`${command} does not take --${stray}.`);
  if (named.length === 0) refuse(`${command} needs a file, or - for standard input.`);
  const paths = [...(values.base ?? []), ...named];
  if (paths.indexOf("-") !== paths.lastIndexOf("-")) refuse("Standard input can be read only once.");
  if (values.limit !== undefined && !/^\d{1,9}$/.test(values.limit)) refuse("--limit takes a whole number.");

  const readable = values.markdown ? "markdown" : "text";
  return {
    command,
    paths,
    diff: command === "diff" ? diffRequest(parsed, named.length) : undefined,
    options: {
      limit: Number(values.limit ?? defaultLimit),
      style: values.json ? "json" : readable,
      state: {
        metric: values.metric ?? (values.slowest ? slowestAgainstTypical.metric : undefined),
        split: values.split,
        correctSkew: values["correct-skew"],
        unit: values.unit,
        trace: values.id,
        by: oneOf("--by", values.by, groupings),
        selector: values["base-where"] === undefined ? values.where : undefined,
        groupByLabel: values["group-by"],
        transforms: transformsIn(parsed),
        inverted: values.invert,
        selection: values.function === undefined ? undefined : { function: values.function },
      },
    },
  };
}
