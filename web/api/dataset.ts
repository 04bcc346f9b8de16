import type { CommandMethods, Dataset, ExportFormat, ExportOptions } from "../contract/types.ts";
import { commands, initialState } from "../core/tables.generated.ts";
import type { Summary, ViewState } from "../core/types.ts";
import type { Connection, Host } from "../engine/connection.ts";
import { exportOf, type Wishes } from "../share/exports.ts";
import { reportOf } from "../share/report.ts";
import { checked, EXPORT_GROUPS, optionsIn } from "./options.ts";
import { listedSource, supplierFor } from "./source.ts";
import { type CommandName, type CommandOptions, stateOfCommand, stateOfExport, takesText } from "./states.ts";

export function datasetOf(host: Host, connection: Connection, summary: Summary): Dataset {
  async function run(name: CommandName, given: CommandOptions | undefined, search?: string): Promise<unknown> {
    const { options: groups, defaultLimit } = commands[name];
    const known = optionsIn(groups);
    const options = { ...checked(given, known), search };
    const limit = known.includes("limit") ? (options.limit ?? defaultLimit) : 0;
    const state = stateOfCommand(summary, name, options);
    const sources = await listedSource(connection, state, supplierFor(host, connection, options));
    return JSON.parse(await connection.call("runCommand", name, { state, limit, sources, style: "json" }));
  }
  const methodOf = (name: CommandName) =>
    takesText(name)
      ? (text: string, options?: CommandOptions) => run(name, options, text)
      : (options?: CommandOptions) => run(name, options);
  const names = Object.keys(commands) as CommandName[];
  const methods = Object.fromEntries(names.map((name) => [name, methodOf(name)])) as CommandMethods;

  function exportState(format: ExportFormat, options?: ExportOptions): ViewState {
    checked(options?.state, Object.keys(initialState));
    return stateOfExport(summary, format, checked(options, optionsIn(EXPORT_GROUPS)));
  }
  function wishesOf(options: ExportOptions = {}): Wishes {
    const supply = supplierFor(host, connection, options);
    return { ...options, supply, withSource: options.withSource ?? supply !== undefined };
  }
  return {
    ...methods,
    labels: async (query) => (await methods.info(query)).labels,
    export: async (format, options) => exportOf(connection, format, exportState(format, options), wishesOf(options)),
    report: async (options) => reportOf(host, connection, summary, exportState("snapshot", options), wishesOf(options)),
    dispose: () => connection.dispose(),
  };
}
