// The command line's flags and commands: those that it shares with the API, and its own.
import { EXPORT_GROUPS, isIn, type Option, type OptionGroup, optionTable } from "../web/api/options.ts";
import { commands } from "../web/core/tables.generated.ts";
import type { Transform } from "../web/core/types.ts";
import { extensions } from "../web/share/exports.ts";

export interface Flag extends Omit<Option, "groups"> {
  groups: readonly (OptionGroup | "every" | "output" | "convert")[];
  /** Its twin in the API. */
  option?: string;
  short?: string;
  transform?(operand: string): Transform;
}

const transformFlag = (operand: string | undefined, help: string, transform: Flag["transform"]): Flag => ({
  groups: ["query"],
  operand,
  help,
  transform,
});

const twins = Object.entries(optionTable)
  .filter(([, { help }]) => help)
  .map(([option, row]) => [option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`), { ...row, option }]);

export const flags: Record<string, Flag> = {
  json: { groups: ["every"], help: "print one JSON value, with numbers unrounded" },
  help: { groups: ["every"], short: "h", help: "print this" },
  version: { groups: ["every"], help: "print the version" },
  ...Object.fromEntries(twins),
  focus: transformFlag("NAME", "only the stacks that reach this function, from there down", (name) => ({
    kind: "focus",
    function: name,
  })),
  "focus-subtree": transformFlag("PATH", "the same for one call: 'main;serve;parse'", (path) => ({
    kind: "focus-subtree",
    frame: path.split(";"),
  })),
  merge: transformFlag("PATTERN", "merge the functions that match into their callers", (pattern) => ({
    kind: "merge",
    pattern,
  })),
  keep: transformFlag("PATTERN", "merge all the others", (pattern) => ({ kind: "keep", pattern })),
  drop: transformFlag("PATTERN", "drop the stacks that hold a match", (pattern) => ({ kind: "drop", pattern })),
  "hide-std": transformFlag(undefined, "merge the standard library into its callers", () => ({
    kind: "hide-standard-library",
  })),
  "only-own": transformFlag(undefined, "merge all but your own code into its callers", () => ({
    kind: "only-own-code",
  })),
  "collapse-recursion": transformFlag(undefined, "a function that calls itself is one frame", () => ({
    kind: "collapse-recursion",
  })),
  // The API's diff always returns every row.
  limit: { ...optionTable.limit, option: "limit", groups: ["limit", "gate"] },
  base: {
    groups: ["sides"],
    operand: "FILE",
    help: "a recording of the base, or a folder or archive of them; repeatable",
  },
  "fail-above": {
    groups: ["gate"],
    operand: "PERCENT",
    help: "exit with 3 if a regression is more than this of the base",
  },
  markdown: { groups: ["markdown"], help: "print Markdown, for a pull request, a ticket or a coding assistant" },
  output: { groups: ["output"], short: "o", operand: "FILE", help: "where to write, or - for standard output" },
  to: { groups: ["convert"], operand: "FORMAT", choices: Object.keys(extensions), help: "what to write" },
};

export interface Usage {
  operands: string;
  summary: string;
  options: Flag["groups"];
}

/** With no command, the files are opened in a browser. */
export const opening: Usage = {
  operands: "FILE...",
  summary: "opens them in a browser, with no server",
  options: EXPORT_GROUPS,
};

export const usages: Record<string, Usage> = {
  ...commands,
  report: {
    operands: "FILE... -o X.html",
    summary: "one HTML file with the viewer and the data in it",
    options: [...EXPORT_GROUPS, "output"],
  },
  convert: {
    operands: "FILE... --to FORMAT -o X",
    summary: "the data or a picture in another format",
    options: [...EXPORT_GROUPS, "output", "convert"],
  },
};

export function takes({ options }: Usage, flag: Flag): boolean {
  return isIn([...options, "every"], flag);
}
