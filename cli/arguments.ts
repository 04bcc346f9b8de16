import { parseArgs } from "node:util";
import type { ReportOptions } from "../web/engine/engine.ts";
import { FlameletError, messageOf } from "../web/engine/errors.ts";

export const help = `Flamelet reads folded stacks, pprof and OTLP JSON, gzipped or not.

Usage:
  flamelet info FILE...     the format, metrics, labels or services, and warnings
  flamelet top FILE...      functions by their self value
  flamelet trace FILE...    the spans of one trace, as a tree

Several files are merged, and - is standard input.

Options:
  --json           print one JSON value, with numbers unrounded
  --metric NAME    info, top: the metric to use (default: the file's own)
  --by raw         info, top: what counts as one function; raw is names as stored
  --id ID          trace: which trace (default: the longest)
  --limit N        top, trace: at most N rows, 0 for all (default: 20 for top, all for trace)
  -h, --help       print this
  --version        print the version

Exit status: 0 done, 1 bad input, 2 bad usage.
`;

const options = {
  json: { type: "boolean" },
  metric: { type: "string" },
  by: { type: "string" },
  id: { type: "string" },
  limit: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

const commands = {
  info: { flags: ["json", "metric", "by"], defaultLimit: 0 },
  top: { flags: ["json", "metric", "by", "limit"], defaultLimit: 20 },
  trace: { flags: ["json", "id", "limit"], defaultLimit: 0 },
};

type Command = keyof typeof commands;

export type Invocation = "help" | "version" | { command: Command; paths: string[]; options: ReportOptions };

function refuse(message: string): never {
  throw new FlameletError("bad-request", `${message} See flamelet --help.`);
}

function split(args: string[]) {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (fault) {
    return refuse(`${messageOf(fault).split(/\.\s/)[0]}.`);
  }
}

function isCommand(word: string): word is Command {
  return Object.hasOwn(commands, word);
}

export function parseArguments(args: string[]): Invocation {
  const { values, positionals } = split(args);
  if (values.help) return "help";
  if (values.version) return "version";

  const [command, ...paths] = positionals;
  if (command === undefined) refuse("Name a command: info, top or trace.");
  if (!isCommand(command)) refuse(`"${command}" is not a command; they are info, top and trace.`);
  const { flags, defaultLimit } = commands[command];
  const stray = Object.keys(values).find((flag) => !flags.includes(flag));
  if (stray) refuse(`${command} does not take --${stray}.`);
  if (paths.length === 0) refuse(`${command} needs a file, or - for standard input.`);
  if (paths.indexOf("-") !== paths.lastIndexOf("-")) refuse("Standard input can be read only once.");
  if (values.limit !== undefined && !/^\d{1,9}$/.test(values.limit)) refuse("--limit takes a whole number.");
  if (values.by !== undefined && values.by !== "raw") refuse("--by can be: raw.");

  return {
    command,
    paths,
    options: {
      state: { metric: values.metric, trace: values.id, by: values.by },
      limit: Number(values.limit ?? defaultLimit),
      asText: !values.json,
    },
  };
}
