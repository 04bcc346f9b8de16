// The view states that the API's options and the command line's flags stand for.

import type { DiffQuery, ExportFormat, ExportOptions, OptionGroups, Query } from "../contract/types.ts";
import { commands, initialState } from "../core/tables.generated.ts";
import type { CommandResults, Comparison, Side, Summary, ViewState } from "../core/types.ts";
import { FlameletError } from "../engine/errors.ts";
import { extensions } from "../share/exports.ts";
import { openingState, slowestAgainstTypical, storedState } from "../state/opening-state.ts";
import { completed } from "../state/view-state.ts";
import { isIn, type OptionGroup, optionTable } from "./options.ts";

export type CommandName = keyof CommandResults;
export type CommandOptions = ExportOptions & OptionGroups["limit"] & OptionGroups["tree"];

/** True if the command's first operand is the text to search for. */
export const takesText = (name: CommandName) => commands[name].operands.startsWith("TEXT ");

function given<Value extends object>(value: Value): Partial<Value> {
  return Object.fromEntries(Object.entries(value).filter(([, member]) => member !== undefined)) as Partial<Value>;
}

/** The keys that the options of some groups set directly. */
function stateOfOptions(options: object, groups: readonly OptionGroup[]): Partial<ViewState> {
  const entries = Object.entries(optionTable).flatMap(([name, option]) =>
    option.stateKey && isIn(groups, option) ? [[option.stateKey, Reflect.get(options, name)]] : [],
  );
  return given(Object.fromEntries(entries));
}

function stateOfQuery(summary: Summary, query: Query): Partial<ViewState> {
  if (query.unit && !query.metric && !summary.isUnitAssumed)
    throw new FlameletError("bad-request", `--unit does not apply: ${summary.name} has a unit of its own.`);
  return stateOfOptions(query, ["query"]);
}

function stateOfDiff(summary: Summary, query: DiffQuery): Partial<ViewState> {
  const { where, baseWhere, range, baseRange, sameWork, slowest, metric } = query;
  if (sameWork && query.scale !== undefined && query.scale !== "same-work")
    throw new FlameletError("bad-request", "--same-work chooses its own scale.");
  const scale = sameWork ? "same-work" : query.scale;
  if (slowest && summary.hasProfile)
    throw new FlameletError("bad-request", `${summary.name} holds a profile, and --slowest is for spans.`);
  if (slowest && (baseWhere !== undefined || summary.baseFiles > 0))
    throw new FlameletError("bad-request", "--slowest chooses its own base.");
  const stored = storedState(summary);
  const own = slowest
    ? slowestAgainstTypical
    : stored.compare
      ? stored
      : { compare: summary.comparison, metric: undefined };
  const sides: Comparison | null | undefined = own.compare;
  const { selector, transforms, by, unit, split, correctSkew, ...rest } =
    own === stored ? stored : ({} as typeof stored);
  const state = {
    ...given({
      selector,
      transforms,
      by,
      unit,
      split,
      correctSkew,
      range: rest.range,
      own: rest.own,
      span: rest.span,
      files: rest.files,
    }),
    ...stateOfQuery(summary, query),
    ...given({ metric: metric ?? own.metric }),
  };
  const hasTwoSelectors = baseWhere !== undefined;
  if (!hasTwoSelectors && !baseRange) return sides ? { ...state, compare: { ...sides, ...given({ scale }) } } : state;
  const side = (own: Side | undefined, selector: string | undefined, time: Side["range"]): Side => ({
    ...own,
    ...(hasTwoSelectors && { selector }),
    ...(baseRange && { range: time }),
  });
  return {
    ...state,
    ...(hasTwoSelectors && { selector: "" }),
    ...(baseRange && { range: null }),
    compare: { base: side(sides?.base, baseWhere, baseRange), new: side(sides?.new, where, range), scale },
  };
}

export function stateOfCommand(summary: Summary, name: CommandName, options: CommandOptions): Partial<ViewState> {
  const isComparison = commands[name].options.some((group) => group === "sides");
  return {
    ...stateOfOptions(options, ["trace", "tree", "export"]),
    ...(options.function !== undefined && { selection: { function: options.function } }),
    ...(isComparison ? stateOfDiff(summary, options) : stateOfQuery(summary, options)),
  };
}

/** True if the options pick one of the two sides that a single file holds, by its metric or its speedscope profile. */
function picksOneSide({ metric, where = "", baseWhere }: ExportOptions, { new: side }: Comparison): boolean {
  if (side.metric) return metric !== undefined;
  const isOnProfile = (selector = "") => /(^|[{,\s])profile\s*[=!]/.test(selector);
  return baseWhere === undefined && isOnProfile(where) && isOnProfile(side.selector);
}

/** A picture starts from the view that the file opens on. Data starts from all samples, with their raw names. */
export function stateOfExport(summary: Summary, format: ExportFormat, options: ExportOptions): ViewState {
  if (!Object.hasOwn(extensions, format))
    throw new FlameletError("bad-request", `An export can be: ${Object.keys(extensions).join(", ")}.`);
  const asked = stateOfDiff(summary, options);
  const isOfAll = Object.keys(asked).some((key) => key !== "correctSkew");
  const isOneTrace =
    summary.traces !== null &&
    (options.id !== undefined || (summary.traces.count === 1 && !isOfAll && !summary.hasProfile));
  const opening = openingState(summary);
  const keepsView = format === "snapshot" || (format === "svg" && summary.header !== undefined);
  const asksForSides = options.baseWhere !== undefined || options.baseRange || options.slowest;
  // A snapshot that was saved after End comparison still has two sides, but its view does not compare them.
  const hasEnded = keepsView && !opening.compare && !asksForSides;
  const compare = asked.compare && (hasEnded || picksOneSide(options, asked.compare)) ? null : asked.compare;
  const isData = format === "folded" || format === "pprof" || format === "speedscope";
  if (options.id !== undefined && (isData || !summary.traces))
    throw new FlameletError(
      "bad-request",
      "One trace can be chosen only for a picture, a table or a snapshot of spans.",
    );
  const ofPicture = (["invert", "search"] as const).find((name) => options[name] !== undefined);
  if (ofPicture && isData)
    throw new FlameletError("bad-request", `--${ofPicture} is for a picture, and --to ${format} writes the samples.`);
  const start: ViewState = keepsView
    ? opening
    : {
        ...initialState,
        metric: isData ? null : opening.metric,
        by: isData && summary.hasProfile ? "raw" : "function",
      };
  const isMoved = !keepsView || options.id !== undefined || (start.view === "time" && isOfAll && !summary.header);
  const view: Partial<ViewState> = isMoved
    ? { view: isOneTrace ? "time" : "flame", trace: options.id ?? null, zoom: null, selection: null, focusSpan: null }
    : {};
  const display = { ...view, ...stateOfOptions(options, ["export"]), ...given(options.state ?? {}) };
  return completed({ ...asked, ...given({ compare }), ...display }, start);
}
