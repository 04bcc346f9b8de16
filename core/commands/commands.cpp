// The command table. The command line, its help and the API's methods all come from it.
#include "commands/commands.h"

#include "commands/diff.h"
#include "commands/findings.h"
#include "commands/info.h"
#include "commands/search.h"
#include "commands/source.h"
#include "commands/top.h"
#include "commands/trace.h"
#include "commands/tree.h"

namespace flamelet {
namespace {

struct Command {
  CommandInfo info;
  Subject subject; // Profile or Trace
  Result<std::string> (*json)(const CommandInput&);
  Result<std::string> (*text)(const CommandInput&);
  std::string (*spellResult)(TypeCatalog&);
  bool showsLabels = true;
};

Command withoutLabels(Command command) {
  command.showsLabels = false;
  return command;
}

// The result of every command on a profile needs an `addsSides` member, so that none can sum two sides in silence.
template <auto MakeResult, Subject Of> Result<std::string> resultJson(const CommandInput& input) {
  return MakeResult(input).transform([&](auto&& result) {
    if constexpr (Of == Subject::Profile) {
      if (input.addsSides) result.addsSides = true;
    }
    return toJson(result);
  });
}

template <auto MakeResult, auto MakeText, Subject Of = Subject::Profile> Command command(const CommandInfo& info) {
  using Value = std::invoke_result_t<decltype(MakeResult), CommandInput>::value_type;
  return {.info = info,
          .subject = Of,
          .json = resultJson<MakeResult, Of>,
          .text = MakeText,
          .spellResult = ifDescribed(+[](TypeCatalog& catalog) { return catalog.spell<Value>(); })};
}

std::vector<Command> commandTable() {
  return {
      command<infoResult, infoText>(
          {"info", "FILE...", "the format, metrics, labels or services, and warnings", {"query"}}),
      withoutLabels(command<topResult, topText>(
          {"top", "FILE...", "functions by their self value", {"query", "limit", "markdown"}, 20})),
      withoutLabels(command<treeResult, treeText>({"tree",
                                                   "FILE...",
                                                   "the call tree; or one function's callers, callees and lines",
                                                   {"query", "limit", "tree"},
                                                   30})),
      command<sourceResult, sourceText>(
          {"source", "FILE...", "one function's source, with the cost of each line", {"query", "sides", "source"}}),
      command<searchResult, searchText>(
          {"search", "TEXT FILE...", "the functions that match, and how much they cover", {"query", "limit"}}),
      command<findingsResult, findingsText>(
          {"findings", "FILE...", "what stands out, and what it usually means", {"query", "markdown"}}),
      command<diffResult, diffText>({"diff",
                                     "BASE NEW",
                                     "what changed beyond the noise, and the regressions",
                                     {"query", "sides", "gate", "markdown"},
                                     20}),
      command<traceResult, traceText, Subject::Trace>(
          {"trace", "FILE...", "one trace: its findings, services and spans", {"trace", "limit"}}),
  };
}

} // namespace

Result<std::string> runCommand(std::string_view name, const Document& document, QueryCache& cache,
                               const ViewState& state, const OutputOptions& output) {
  const std::vector<Command> table = commandTable();
  const auto found = std::ranges::find(table, name, [](const Command& row) { return row.info.name; });
  if (found == table.end()) return badRequest(concat("There is no command ", excerpt(name), '.'));
  const auto print = output.style == Style::Json ? found->json : found->text;
  TraceSet* const traces = cache.traces();
  CommandInput input{.document = &document,
                     .traces = traces,
                     .state = &state,
                     .patterns = &cache.patterns(),
                     .cache = &cache,
                     .output = output};

  if (found->subject == Subject::Trace) {
    if (traces == nullptr)
      return badInput(concat(document.name, " holds a profile, not spans. Try top instead of ", name, '.'));
    return traces->find(state.trace).and_then([&](TraceId trace) {
      input.analysis = traces->analysis(trace, state.clocks()).get();
      return print(input);
    });
  }
  if (document.content.profile && (!state.split.empty() || state.correctsSkew))
    return badRequest(concat(document.name, " holds a profile, and that option is for spans."));
  return cache.query(state, found->showsLabels).and_then([&](const CachedQuery& query) {
    input.presenter = query.presenter.get();
    input.addsSides = query.addsSides;
    return print(input);
  });
}

std::vector<CommandInfo> describeCommands(TypeCatalog& catalog) {
  std::vector<CommandInfo> commands;
  for (Command& row : commandTable()) {
    row.info.result = row.spellResult(catalog);
    commands.push_back(std::move(row.info));
  }
  return commands;
}

} // namespace flamelet
