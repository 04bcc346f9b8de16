// The option table. The API's checks, the command line's flags and its help all come from it.
import leven from "leven";
import type { OptionGroups } from "../contract/types.ts";
import { choices } from "../core/choices.generated.ts";
import type { ViewState } from "../core/types.ts";
import { FlameletError } from "../engine/errors.ts";

export type OptionGroup = keyof OptionGroups;

export interface Option {
  groups: readonly OptionGroup[];
  /** What its flag takes, as the help shows it. A flag without one is a switch. */
  operand?: string;
  choices?: readonly string[];
  /** An option without help has no flag. */
  help?: string;
  /** The view-state key that it sets. */
  stateKey?: keyof ViewState;
}

type OptionName = { [Group in OptionGroup]: keyof OptionGroups[Group] }[OptionGroup];

export const optionTable: Record<OptionName, Option> = {
  metric: {
    groups: ["query"],
    stateKey: "metric",
    operand: "NAME",
    help: "the default is the file's own; spans have execution, critical, spans, errors",
  },
  unit: {
    groups: ["query"],
    stateKey: "unit",
    operand: "UNIT",
    help: "what a folded file's weights are, such as microseconds",
  },
  by: {
    groups: ["query"],
    stateKey: "by",
    operand: "GROUPING",
    choices: choices.GroupBy,
    help: "which frames are one row (default: function)",
  },
  where: {
    groups: ["query"],
    stateKey: "selector",
    operand: "SELECTOR",
    help: `only some samples: 'region="eu", size>=4096'`,
  },
  range: {
    groups: ["query"],
    stateKey: "range",
    operand: "FROM..TO",
    help: "only some seconds from the start, where samples have times: 1.5..3",
  },
  groupByLabel: {
    groups: ["query"],
    stateKey: "groupByLabel",
    operand: "KEY",
    help: "a label's values as root frames",
  },
  split: {
    groups: ["query"],
    stateKey: "split",
    operand: "KEY",
    help: "for spans: a frame of its own for each value of a label",
  },
  own: {
    groups: ["query"],
    stateKey: "own",
    operand: "PATTERN",
    help: "functions whose name or source file matches are your own code, and no others; repeatable",
  },
  span: {
    groups: ["query"],
    stateKey: "span",
    operand: "ID",
    help: "with a profile and spans: only the samples of this span",
  },
  transforms: { groups: ["query"], stateKey: "transforms" },
  correctSkew: {
    groups: ["query", "trace"],
    stateKey: "correctSkew",
    help: "move spans that start before their parent in another service",
  },
  limit: { groups: ["limit"], operand: "N", help: "at most N rows, 0 for all" },
  invert: { groups: ["tree", "export"], stateKey: "inverted", help: "leaves as roots" },
  function: {
    groups: ["tree", "source"],
    operand: "NAME",
    help: "the one function to show (for source, the default is the hottest)",
  },
  source: {
    groups: ["source", "export"],
    operand: "DIR",
    help: "where source files are; a report or a snapshot then holds the lines around those with cost",
  },
  baseWhere: { groups: ["sides"], operand: "SELECTOR", help: "the base's samples (default: as --where)" },
  baseRange: { groups: ["sides"], operand: "FROM..TO", help: "the base's seconds (default: as --range)" },
  slowest: { groups: ["sides"], help: "for spans: the slowest requests against the typical ones" },
  scale: { groups: ["sides"], operand: "SCALE", choices: choices.ScaleKind, help: "how the base is scaled" },
  sameWork: { groups: ["sides"], help: "both sides did the same work, so a uniform slowdown is a regression" },
  id: { groups: ["trace", "export"], stateKey: "trace", operand: "ID", help: "which trace (default: the longest)" },
  search: { groups: ["export"], stateKey: "search", operand: "TEXT", help: "what to highlight" },
  title: { groups: ["export"], operand: "TEXT", help: "a heading" },
  note: { groups: ["export"], operand: "TEXT", help: "what to look at" },
  redact: { groups: ["export"], help: "leave out span attributes, label values and file paths" },
  withSource: { groups: ["export"], help: "hold those lines, from the source maps or the snapshot that is given" },
  state: { groups: ["export"] },
  onLoss: { groups: ["export"] },
};

export const EXPORT_GROUPS = ["query", "sides", "export"] as const;

export function isIn(groups: readonly string[], option: { groups: readonly string[] }): boolean {
  return option.groups.some((group) => groups.includes(group));
}

export function optionsIn(groups: readonly OptionGroup[]): string[] {
  return Object.entries(optionTable).flatMap(([name, option]) => (isIn(groups, option) ? [name] : []));
}

/** `Did you mean "x"?`, if a known name is a slip of the hand away, or starts with this one. */
export function suggestionFor(name: string, known: readonly string[]): string | undefined {
  const bare = (text: string) => text.toLowerCase().replace(/^-+/, "");
  const typed = bare(name);
  const distance = (other: string) => (bare(other).startsWith(typed) ? 1 : leven(typed, bare(other)));
  const [nearest = ""] = known.toSorted((one, other) => distance(one) - distance(other));
  return typed.length > 2 && distance(nearest) <= 2 ? `Did you mean "${nearest}"?` : undefined;
}

/** Names the mistake, and the known name that was probably meant. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  return `Unknown ${kind} "${name}". ${suggestionFor(name, known) ?? `The ${kind}s are: ${known.join(", ")}.`}`;
}

/** Refuses unknown keys. Ignoring a misspelt option would give plausible numbers for another question. */
export function checked<Options extends object>(options: Options | undefined, keys: string[]): Partial<Options> {
  const stray = Object.entries(options ?? {}).find(([key, value]) => value !== undefined && !keys.includes(key));
  if (stray) throw new FlameletError("bad-request", unknownName("option", stray[0], keys));
  return options ?? {};
}
