#include "screen/query_cache.h"

#include "present/trace/trace_list.h"
#include "query/selector.h"

namespace flamelet {

bool CachedQuery::isFor(const ViewState& state) const {
  return presenter && presenter->result().query == state.query &&
         (!aggregated || aggregated->options == aggregateOptionsOf(state));
}

QueryCache::QueryCache(const Content* content, std::optional<Comparison> sides, Warnings& warnings,
                       const PatternCompiler* patterns)
    : profile_(content->profile.get()),
      traces_(content->traces ? std::make_unique<TraceSet>(content->traces.get(), warnings) : nullptr),
      sides_(std::move(sides)), patterns_(patterns) {}

const Profile& QueryCache::profileFor(const ViewState& state) {
  return profile_ != nullptr ? *profile_ : traces_->aggregated(aggregateOptionsOf(state))->profile;
}

Result<CachedQuery> QueryCache::query(const ViewState& state) {
  if (latest_.isFor(state)) return latest_;
  auto aggregated = profile_ != nullptr ? nullptr : traces_->aggregated(aggregateOptionsOf(state));
  const Profile& profile = profileFor(state);
  if (aggregated && !state.split.empty()) {
    const auto exists = matchLabelSets(profile, {.clauses = {{.key = state.split}}}, *patterns_);
    if (!exists) return badRequest(exists.error().message);
  }
  const ProfilePresenter* const earlier = aggregated == latest_.aggregated ? latest_.presenter.get() : nullptr;
  return ProfilePresenter::of(profile, state.query, *patterns_, earlier)
      .transform([&](std::unique_ptr<ProfilePresenter>&& presenter) {
        latest_.addsSides = sides_ && addsSides(presenter->result(), *sides_, *patterns_);
        latest_.presenter = std::move(presenter);
        latest_.aggregated = std::move(aggregated);
        return latest_;
      });
}

} // namespace flamelet
