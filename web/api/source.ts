// The options `source` and `withSource`, for the API and the command line.
import type { SourceOptions } from "../contract/types.ts";
import type { SourceListing, SuppliedSource, ViewState } from "../core/types.ts";
import type { Connection, Host } from "../engine/connection.ts";
import { FlameletError, naming } from "../engine/errors.ts";
import { SourceFolder, type SourceSupplier, supplierOf } from "../sources/source-text.ts";

export function supplierFor(host: Host, connection: Connection, { source }: SourceOptions): SourceSupplier | undefined {
  if (source === undefined) return undefined;
  if (typeof source === "function") return supplierOf(source, connection);
  if (typeof source !== "string" || !host.folderAt)
    throw new FlameletError(
      "bad-request",
      "`source` is a function from a path to its text, or in Node a folder's path.",
    );
  const supply = supplierOf(new SourceFolder(host.folderAt(source)), connection);
  return (files) => naming(source, () => supply(files));
}

/** The one file that the command `source` lists, if there is a supplier and it has that file. */
export async function listedSource(
  connection: Connection,
  state: Partial<ViewState>,
  supply: SourceSupplier | undefined,
): Promise<SuppliedSource[]> {
  if (!supply) return [];
  const { file }: SourceListing = JSON.parse(await connection.call("runCommand", "source", { state }));
  return supply(file === null ? [] : [file]);
}
