import type { Open, OpenOptions, Source } from "../contract/types.ts";
import type { Summary } from "../core/types.ts";
import type { Connection, Host } from "../engine/connection.ts";
import { asFlameletError, FlameletError } from "../engine/errors.ts";
import { listOf } from "../sources/sources.ts";
import { datasetOf } from "./dataset.ts";
import { checked } from "./options.ts";

/** `open`, given how a platform reads sources into a new connection. */
export function openWith<Kind extends Connection>(
  host: Host<Kind>,
  read: (connection: Kind, sources: readonly Source[], baseCount: number, options: OpenOptions) => Promise<Summary>,
): Open {
  return async (sources, options = {}) => {
    const { signal } = checked(options, ["base", "onProgress", "signal"]);
    const base = listOf(options.base);
    if (listOf(sources).length === 0) throw new FlameletError("bad-request", "No file was given.");
    const connection = host.connect();
    const abort = () => connection.dispose();
    signal?.addEventListener("abort", abort);
    try {
      signal?.throwIfAborted();
      return datasetOf(host, connection, await read(connection, [...base, ...listOf(sources)], base.length, options));
    } catch (fault) {
      connection.dispose();
      throw signal?.aborted ? new FlameletError("cancelled", "Opening was cancelled.") : asFlameletError(fault);
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  };
}
