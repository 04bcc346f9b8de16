#pragma once

#include "present/profile/profile_presenter.h"
#include "present/trace/trace_set.h"
#include "query/series.h"
#include "query/span_samples.h"
#include "screen/sides.h"

namespace flamelet {

// The result of a view state's query. It stays valid after the cache has moved on.
struct CachedQuery {
  std::shared_ptr<const AggregatedTraces> aggregated; // null unless the profile was aggregated from spans
  std::shared_ptr<ProfilePresenter> presenter;
  std::optional<std::string> trace; // in which the query's spans were looked for first
  bool addsSides = false;           // the document holds two sides, and the query sums them

  bool isFor(const ViewState& state, bool needsLabels = true) const;
};

// Runs queries on a document and keeps the latest result. Screens, commands and exports all share it.
class QueryCache {
public:
  // The content and the patterns must outlive the cache. Linking the spans adds to the warnings.
  QueryCache(const Content* content, std::optional<Comparison> sides, Warnings& warnings,
             const PatternCompiler* patterns);

  const PatternCompiler& patterns() const { return *patterns_; }
  // Set if the document holds a base and a new side.
  const std::optional<Comparison>& sides() const { return sides_; }
  // Null if the document has no spans.
  TraceSet* traces() { return traces_.get(); }
  // Null unless the document has a profile and spans, and some span has samples.
  const SpanSamples* spanSamples() const {
    return spanSamples_ && spanSamples_->isLinked() ? spanSamples_.get() : nullptr;
  }
  bool hasProfile() const { return profile_ != nullptr; }
  // True if the document is recordings one after another, and not two sides.
  bool isSeries() const { return hasProfile() && !sides_ && profile_->recordings.size() >= kShortestSeries; }

  // The document's profile; or its aggregated spans, if it has none or the view lists traces. Valid until the cache is
  // next used.
  const Profile& profileFor(const ViewState& state);
  // A caller that shows no labels says so, since it may then get aggregated spans without them.
  Result<CachedQuery> query(const ViewState& state, bool showsLabels = true);

private:
  Result<void> resolveSpans(Query& query, const std::optional<std::string>& trace) const;

  const Profile* profile_;
  std::unique_ptr<TraceSet> traces_;
  std::unique_ptr<SpanSamples> spanSamples_;
  std::optional<Comparison> sides_;
  const PatternCompiler* patterns_;
  CachedQuery latest_;
};

} // namespace flamelet
