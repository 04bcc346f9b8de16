#pragma once

#include "commands/command.h"
#include "screen/query_cache.h"

namespace flamelet {

struct CommandInfo {
  std::string_view name;
  std::string_view operands; // as `--help` shows them. A leading TEXT becomes the view state's search
  std::string_view summary;
  std::vector<std::string_view> options; // groups of the option table in web/api/options.ts
  size_t defaultLimit = 0;
  std::string result; // the type of its JSON

  JSON_FIELDS(CommandInfo, name, operands, summary, options, defaultLimit, result)
};

// What the command prints: JSON, or text that is safe for a terminal.
Result<std::string> runCommand(std::string_view name, const Document& document, QueryCache& cache,
                               const ViewState& state, const OutputOptions& output);

std::vector<CommandInfo> describeCommands(TypeCatalog& catalog);

} // namespace flamelet
