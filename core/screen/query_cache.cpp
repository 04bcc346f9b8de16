#include "screen/query_cache.h"

#include "present/trace/trace_list.h"
#include "query/selector.h"

namespace flamelet {

namespace {

AggregateOptions optionsFor(const ViewState& state, bool needsLabels) {
  AggregateOptions options = aggregateOptionsOf(state);
  options.hasLabels = needsLabels;
  return options;
}

} // namespace

bool CachedQuery::isFor(const ViewState& state, bool needsLabels) const {
  const bool hasSpans = presenter && (state.query.span || comparesSpans(presenter->result().query));
  return presenter && presenter->result().query == state.query && (!hasSpans || trace == state.trace) &&
         (!aggregated || aggregated->options.serve(optionsFor(state, needsLabels)));
}

QueryCache::QueryCache(const Content* content, std::optional<Comparison> sides, Warnings& warnings,
                       const PatternCompiler* patterns)
    : profile_(content->profile.get()),
      traces_(content->traces ? std::make_unique<TraceSet>(content->traces.get(), warnings) : nullptr),
      sides_(std::move(sides)), patterns_(patterns) {
  if (profile_ == nullptr || !traces_) return;
  spanSamples_ = std::make_unique<SpanSamples>(profile_, &traces_->forest());
  traces_->markSampled(spanSamples_->marks());
  if (!spanSamples_->isLinked()) warnings.add("unlinked-spans", spanSamples_->whyUnlinked());
}

Result<void> QueryCache::resolveSpans(Query& query, const std::optional<std::string>& trace) const {
  const auto filterOf = [&](const std::string& id, bool isOfPeers) -> Result<SpanFilter> {
    if (profile_ == nullptr) return badRequest("A span's samples are in a profile, and none is open with the spans.");
    if (!traces_) return isOfPeers ? badRequest("No file of spans is open.") : samplesWithSpanId(*profile_, id);
    if (!spanSamples_->isLinked()) return badRequest(spanSamples_->whyUnlinked());
    return findSpan(traces_->forest(), id, traces_->find(trace).value_or(kNone<TraceId>)).transform([&](SpanId span) {
      return isOfPeers ? spanSamples_->ofPeers(span) : spanSamples_->of(span);
    });
  };
  Result<void> resolved;
  const auto resolve = [&](const std::optional<std::string>& id, bool isOfPeers, ResolvedSpans& spans) {
    if (!id || !resolved) return;
    resolved = filterOf(*id, isOfPeers).transform([&](SpanFilter&& filter) {
      spans = {std::make_shared<const SpanFilter>(std::move(filter))};
    });
  };
  resolve(query.span, false, query.spans);
  if (!query.comparison) return resolved;
  for (Side* const side : {&query.comparison->base, &query.comparison->next})
    resolve(side->span ? side->span : side->peersOf, !side->span, side->spans);
  return resolved;
}

const Profile& QueryCache::profileFor(const ViewState& state) {
  const bool isList = traces_ && infoOf(state.view).subject == Subject::List;
  return profile_ != nullptr && !isList ? *profile_ : traces_->aggregated(aggregateOptionsOf(state))->profile;
}

Result<CachedQuery> QueryCache::query(const ViewState& state, bool showsLabels) {
  const bool needsLabels = showsLabels || sides_ || !state.split.empty() || !state.query.selector.empty() ||
                           !state.query.groupByLabel.empty() || state.query.comparison;
  if (latest_.isFor(state, needsLabels)) return latest_;
  auto aggregated = profile_ != nullptr ? nullptr : traces_->aggregated(optionsFor(state, needsLabels));
  const Profile& profile = aggregated ? aggregated->profile : *profile_;
  Query query = state.query;
  if (const Result<void> resolved = resolveSpans(query, state.trace); !resolved)
    return std::unexpected(resolved.error());
  if (aggregated && !state.split.empty()) {
    const auto exists = matchLabelSets(profile, {.clauses = {{.key = state.split}}}, *patterns_);
    if (!exists) return badRequest(exists.error().message);
  }
  const ProfilePresenter* const earlier = aggregated == latest_.aggregated ? latest_.presenter.get() : nullptr;
  return ProfilePresenter::of(profile, query, *patterns_, earlier)
      .transform([&](std::unique_ptr<ProfilePresenter>&& presenter) {
        latest_.addsSides = sides_ && addsSides(presenter->result(), *sides_, *patterns_);
        latest_.trace = state.trace;
        latest_.presenter = std::move(presenter);
        latest_.aggregated = std::move(aggregated);
        return latest_;
      });
}

} // namespace flamelet
