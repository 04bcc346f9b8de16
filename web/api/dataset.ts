import { joined } from "../codecs/chunks.ts";
import type { CommandMethods, Dataset } from "../contract/types.ts";
import { commands } from "../core/tables.generated.ts";
import type { Summary } from "../core/types.ts";
import type { Connection, Host } from "../engine/connection.ts";
import { exporterOf } from "./exporter.ts";
import { checked, optionsIn } from "./options.ts";
import { listedSource, supplierFor } from "./source.ts";
import { type CommandName, type CommandOptions, stateOfCommand, takesText } from "./states.ts";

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

  const exporter = exporterOf(host, connection, summary);
  return {
    ...methods,
    labels: async (query) => (await methods.info(query)).labels,
    export: async (format, options) => joined(await exporter.parts(format, options)),
    report: exporter.report,
    dispose: () => connection.dispose(),
  };
}
