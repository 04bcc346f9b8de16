import { light } from "../colors/palette.ts";
import type { ExportFormat, ExportOptions } from "../contract/types.ts";
import type { ExportKind, SuppliedSource, ViewState } from "../core/types.ts";
import type { Connection } from "../engine/connection.ts";
import { FlameletError } from "../engine/errors.ts";

export interface Wishes extends Pick<ExportOptions, "title" | "note" | "redact" | "withSource" | "onLoss"> {
  supply?(files: readonly string[]): Promise<SuppliedSource[]>;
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

export async function exportOf(
  connection: Pick<Connection, "call">,
  format: ExportKind,
  state: ViewState,
  { title = "", note = "", redact = false, withSource = false, supply, onLoss }: Wishes,
): Promise<Uint8Array<ArrayBuffer>> {
  if (redact && format !== "snapshot")
    throw new FlameletError(
      "bad-request",
      "Only a report or a snapshot can be redacted. Make a snapshot, and convert that.",
    );
  if (withSource && format !== "snapshot")
    throw new FlameletError("bad-request", "Only a report or a snapshot can hold source.");
  const sources = withSource && supply && !redact ? await supply(await connection.call("sourceFiles")) : [];
  const method = format === "pprof" || format === "snapshot" ? "exportGzipped" : "exportAs";
  const { bytes, loss } = await connection.call(method, format, state, {
    title,
    note,
    redact,
    withSource,
    sources,
    fills: [...light.fills.normal],
  });
  if (loss) onLoss?.(loss);
  return bytes;
}
