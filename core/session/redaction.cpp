#include "session/redaction.h"

#include "export/redactor.h"

namespace flamelet {
namespace {

std::optional<std::pair<double, double>> totalsUnder(Stage& stage, const ViewState& state) {
  if (!stage.prepareStudy(state)) return std::nullopt;
  const CallTree& tree = stage.study()->analysis().tree;
  return std::pair(tree.isDiff() ? tree.base.total[kRoot<NodeId>] : 0, tree.total[kRoot<NodeId>]);
}

bool showsTheSame(Stage& original, std::string_view snapshot, const PatternCompiler& patterns) {
  const Query& query = original.state().query;
  if (query.selector.empty() && query.transforms.empty() && !query.comparison) return true;
  Result<Document> document = readSnapshot(snapshot);
  if (!document) return false;
  const Result<ViewState> state = parseViewState(document->cover.value_or(Cover{}).viewState);
  Stage redacted(&*document, document->warnings, &patterns);
  return state && totalsUnder(redacted, *state) == totalsUnder(original, original.state());
}

} // namespace

Result<Exported> redactedSnapshot(const Content& content, const Warnings& warnings, Cover cover, Stage& stage,
                                  const PatternCompiler& patterns) {
  Redactor redactor(&content, &patterns);
  cover.name = "redacted";
  cover.isRedacted = true;
  const auto writeWith = [&](const std::string& view) {
    cover.viewState = view;
    return writeSnapshot(content, warnings, cover, &redactor).transform([](std::string&& bytes) {
      return Exported{.bytes = std::move(bytes)};
    });
  };
  const Query& query = stage.state().query;
  // A pattern may quote anything.
  if (std::ranges::all_of(query.transforms, [](const Transform& one) { return one.pattern.empty(); })) {
    Result<Exported> exported = redactor.viewState(cover.viewState).and_then(writeWith);
    if (!exported || showsTheSame(stage, exported->bytes, patterns)) return exported;
  }
  Result<Exported> exported = writeWith(redactor.bareView(query));
  if (exported) exported->loss = "The view's filters depend on what was left out, so the file opens without them.";
  return exported;
}

} // namespace flamelet
