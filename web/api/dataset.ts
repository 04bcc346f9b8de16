import type { Dataset, Info } from "../contract/types.ts";
import type { Connection, Host } from "../engine/connection.ts";
import type { Command } from "../engine/engine.ts";
import type { Summary } from "../engine/replies.ts";
import type { ViewState } from "../engine/view-state.ts";
import { exportOf } from "../share/exports.ts";
import { reportOf } from "../share/report.ts";
import { stateOfDiff, stateOfExport, stateOfQuery } from "./states.ts";

export function datasetOf(host: Host, connection: Connection, summary: Summary): Dataset {
  async function ask<Answer>(command: Command, state: Partial<ViewState>, limit = 0): Promise<Answer> {
    return JSON.parse(await connection.call("report", command, { state, limit, style: "json" }));
  }
  return {
    info: (query = {}) => ask("info", stateOfQuery(query)),
    top: (query = {}) => ask("top", stateOfQuery(query), query.limit ?? 20),
    labels: async (query = {}) => (await ask<Info>("info", stateOfQuery(query))).labels,
    search: (search, query = {}) => ask("search", { ...stateOfQuery(query), search }),
    diff: async (query = {}) => ask("diff", stateOfDiff(summary, query)),
    trace: ({ id, correctSkew } = {}) => ask("trace", { trace: id, correctSkew }),
    export: async (format, options = {}) =>
      exportOf(connection, format, stateOfExport(summary, format, options), options),
    report: async (options = {}) =>
      reportOf(host, connection, summary, stateOfExport(summary, "snapshot", options), options),
    dispose: () => connection.dispose(),
  };
}
