import { joined } from "../codecs/chunks.ts";
import { light } from "../colors/palette.ts";
import type { ExportFormat, ExportOptions } from "../contract/types.ts";
import type { ExportKind, SuppliedSource, ViewState } from "../core/types.ts";
import type { Connection } from "../engine/connection.ts";
import { FlameletError } from "../engine/errors.ts";

export interface Wishes extends Pick<ExportOptions, "title" | "note" | "redact" | "withSource" | "onLoss"> {
  supply?(files: readonly string[]): Promise<SuppliedSource[]>;
  /** For an engine on this thread: takes the parts of a text export as they are made, so they are not returned. */
  onPart?(part: Uint8Array): void;
}

export const extensions: Record<ExportFormat, string> = {
  folded: ".folded",
  pprof: ".pb.gz",
  speedscope: ".speedscope.json",
  svg: ".svg",
  csv: ".csv",
  snapshot: ".flamelet",
};

export const withoutFolders = (path: string) => path.replace(/^.*[/\\]/, "");

export async function exportParts(
  connection: Pick<Connection, "call">,
  format: ExportKind,
  state: ViewState,
  { title = "", note = "", redact = false, withSource = false, supply, onLoss, onPart }: Wishes,
): Promise<Uint8Array<ArrayBuffer>[]> {
  if (redact && format !== "snapshot")
    throw new FlameletError(
      "bad-request",
      "Only a report or a snapshot can be redacted. Make a snapshot, and convert that.",
    );
  if (withSource && format !== "snapshot")
    throw new FlameletError("bad-request", "Only a report or a snapshot can hold source.");
  const sources = withSource && supply && !redact ? await supply(await connection.call("sourceFiles")) : [];
  const settings = { title, note, redact, withSource, sources, fills: [...light.fills.normal] };
  const { parts, loss } = await (format === "pprof" || format === "snapshot"
    ? connection.call("exportGzipped", format, state, settings)
    : connection.call("exportAs", format, state, settings, onPart));
  if (loss) onLoss?.(loss);
  return parts;
}

export const exportOf = async (...args: Parameters<typeof exportParts>): Promise<Uint8Array<ArrayBuffer>> =>
  joined(await exportParts(...args));
