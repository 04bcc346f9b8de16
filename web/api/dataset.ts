import type { Dataset, ExportFormat, ExportOptions, Info, Query } from "../contract/types.ts";
import type { Connection, Host } from "../engine/connection.ts";
import type { Command } from "../engine/engine.ts";
import type { Summary } from "../engine/replies.ts";
import { initialState, type ViewState } from "../engine/view-state.ts";
import { exportOf } from "../share/exports.ts";
import { reportOf } from "../share/report.ts";
import { checked, diffKeys, exportKeys, queryKeys } from "./options.ts";
import { stateOfDiff, stateOfExport, stateOfQuery } from "./states.ts";

export function datasetOf(host: Host, connection: Connection, summary: Summary): Dataset {
  async function ask<Answer>(command: Command, state: Partial<ViewState>, limit = 0): Promise<Answer> {
    return JSON.parse(await connection.call("report", command, { state, limit, style: "json" }));
  }
  const stateOf = (query?: Query, ...more: string[]) => stateOfQuery(summary, checked(query, [...queryKeys, ...more]));
  function exportState(format: ExportFormat, options?: ExportOptions): ViewState {
    checked(options?.state, Object.keys(initialState));
    return stateOfExport(summary, format, checked(options, exportKeys));
  }
  return {
    info: async (query) => ask("info", stateOf(query)),
    top: async (query) => ask("top", stateOf(query, "limit"), query?.limit ?? 20),
    labels: async (query) => (await ask<Info>("info", stateOf(query))).labels,
    search: async (search, query) => ask("search", { ...stateOf(query), search }),
    diff: async (query) => ask("diff", stateOfDiff(summary, checked(query, diffKeys))),
    async trace(query) {
      const { id, correctSkew } = checked(query, ["id", "correctSkew"]);
      return ask("trace", { trace: id, correctSkew });
    },
    export: async (format, options) => exportOf(connection, format, exportState(format, options), options ?? {}),
    report: async (options) => reportOf(host, connection, summary, exportState("snapshot", options), options ?? {}),
    dispose: () => connection.dispose(),
  };
}
