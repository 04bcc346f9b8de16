import type { DiffQuery, ExportOptions, Query } from "../contract/types.ts";
import { FlameletError } from "../engine/errors.ts";

export const queryKeys: (keyof Query)[] = [
  "metric",
  "unit",
  "by",
  "where",
  "range",
  "transforms",
  "groupByLabel",
  "split",
  "correctSkew",
];
export const diffKeys: (keyof DiffQuery)[] = [...queryKeys, "baseWhere", "baseRange", "scale", "slowest"];
export const exportKeys: (keyof ExportOptions)[] = [...diffKeys, "id", "state", "title", "note", "redact", "onLoss"];

/** An option that was misspelt, and so ignored, would give plausible numbers for another question. */
export function checked<Options extends object>(options: Options | undefined, keys: string[]): Partial<Options> {
  const stray = Object.entries(options ?? {}).find(([key, value]) => value !== undefined && !keys.includes(key));
  if (stray) throw new FlameletError("bad-request", `"${stray[0]}" is none of: ${keys.join(", ")}.`);
  return options ?? {};
}
