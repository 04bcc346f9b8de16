import type { ExportFormat, ExportOptions } from "../contract/types.ts";
import { initialState } from "../core/tables.generated.ts";
import type { Summary, ViewState } from "../core/types.ts";
import type { Connection, Host } from "../engine/connection.ts";
import { exportParts, type Wishes } from "../share/exports.ts";
import { reportOf } from "../share/report.ts";
import { checked, EXPORT_GROUPS, optionsIn } from "./options.ts";
import { supplierFor } from "./source.ts";
import { stateOfExport } from "./states.ts";

export interface Exporter {
  parts(format: ExportFormat, options?: ExportOptions, onPart?: Wishes["onPart"]): Promise<Uint8Array[]>;
  report(options?: ExportOptions): Promise<string>;
}

/** Makes exports and reports from the options of the API and the command line. */
export function exporterOf(host: Host, connection: Connection, summary: Summary): Exporter {
  function exportState(format: ExportFormat, options?: ExportOptions): ViewState {
    checked(options?.state, Object.keys(initialState));
    return stateOfExport(summary, format, checked(options, optionsIn(EXPORT_GROUPS)));
  }
  function wishesOf(options: ExportOptions = {}): Wishes {
    const supply = supplierFor(host, connection, options);
    return { ...options, supply, withSource: options.withSource ?? supply !== undefined };
  }
  return {
    parts: async (format, options, onPart) =>
      exportParts(connection, format, exportState(format, options), { ...wishesOf(options), onPart }),
    report: async (options) => reportOf(host, connection, summary, exportState("snapshot", options), wishesOf(options)),
  };
}
