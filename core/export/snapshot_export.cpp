#include "export/snapshot_export.h"

#include "export/redactor.h"
#include "source/shared_source.h"

namespace flamelet {
namespace {

Result<Exported> snapshotOf(const ExportSource& source, SnapshotHeader header, Redactor* redactor,
                            const SourceExcerpts& excerpts = {}) {
  ViewState ofSides{.query = {.comparison = source.cache->sides()}};
  if (redactor != nullptr) ofSides = redactedState(ofSides, *redactor);
  if (ofSides.query.comparison) header.sides = toJson(*ofSides.query.comparison);
  if (source.cache->isSeries()) header.sides = kNoSides;
  return writeSnapshot(source.document->content, *source.warnings, header, redactor, &excerpts)
      .transform([](std::string&& bytes) { return Exported{.bytes = std::move(bytes)}; });
}

std::optional<std::pair<double, double>> totalsUnder(QueryCache& cache, const ViewState& state) {
  const Result<CachedQuery> query = cache.query(state);
  if (!query) return std::nullopt;
  const CallTree& tree = query->presenter->result().tree;
  return std::pair(tree.isDiff() ? tree.base.total[kRoot<NodeId>] : 0, tree.total[kRoot<NodeId>]);
}

bool hasSameTotals(QueryCache& original, const ViewState& state, std::string_view snapshot) {
  const Query& query = state.query;
  if (query.selector.empty() && query.transforms.empty() && !query.comparison && !query.span) return true;
  Result<Document> document = readSnapshot(snapshot);
  if (!document) return false;
  const Result<ViewState> stored = parseViewState(document->header.value_or(SnapshotHeader{}).viewState);
  QueryCache redacted(&document->content, std::nullopt, document->warnings, &original.patterns());
  return stored && totalsUnder(redacted, *stored) == totalsUnder(original, state);
}

} // namespace

Result<Exported> plainSnapshot(const ExportSource& source, const SnapshotHeader& header, const ExportOptions& options) {
  const Profile* const profile = source.document->content.profile.get();
  SharedSource shared;
  if (profile != nullptr && options.withSource) shared = sourceToShare(*profile, options.sources);
  // That of a source map was never asked for, but that of an earlier snapshot was.
  if (profile != nullptr && !options.withSource && source.document->header && !profile->excerpts.empty())
    shared.loss = "The source that the original holds was left out, since it was not asked for.";
  Result<Exported> exported = snapshotOf(source, header, nullptr, shared.excerpts);
  if (exported) exported->loss = shared.loss;
  return exported;
}

Result<Exported> redactedSnapshot(const ExportSource& source, SnapshotHeader header, ViewState state) {
  // Beside a profile the redactor takes a filter to be on samples, but that of a list is on span attributes.
  if (source.cache->hasProfile() && infoOf(state.view).subject == Subject::List)
    state.query.selector = state.split = "";
  Redactor redactor(&source.document->content, &source.cache->patterns());
  header.name = "redacted";
  header.isRedacted = true;
  // A pattern cannot be redacted, since it may quote anything.
  if (state.query.own.empty() &&
      std::ranges::all_of(state.query.transforms, [](const Transform& one) { return one.pattern.empty(); })) {
    header.viewState = redactor.viewState(state);
    Result<Exported> exported = snapshotOf(source, header, &redactor);
    if (!exported || hasSameTotals(*source.cache, state, exported->bytes)) return exported;
  }
  header.viewState = redactor.bareView(state.query);
  Result<Exported> exported = snapshotOf(source, header, &redactor);
  if (exported)
    exported->loss = concat("The view's filters", state.query.own.empty() ? "" : " and its patterns for own code",
                            " depend on what was left out, so the file opens without them.");
  return exported;
}

} // namespace flamelet
