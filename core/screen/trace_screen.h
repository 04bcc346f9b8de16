#pragma once

#include "present/trace/histogram.h"
#include "present/trace/service_map.h"
#include "present/trace/service_table.h"
#include "present/trace/trace_timeline.h"
#include "screen/query_cache.h"
#include "screen/screen.h"

namespace flamelet {

// Shows one trace, with its timeline, waterfall, spans and map, or a list of traces or services in front of it.
class TraceScreen final : public Screen {
public:
  // The cache must have traces, and outlive the screen.
  explicit TraceScreen(QueryCache* cache)
      : cache_(cache), traces_(cache->traces()), patterns_(&cache->patterns()),
        sides_(cache->hasProfile() ? std::nullopt : cache->sides()) {}

  Result<Applied> apply(ViewState state) override;
  std::optional<TablePage> table(TableKind kind, size_t first, size_t count) override;
  std::vector<FindingReply> findings() override;
  bool addsSides() const override { return addsSides_; }

  TraceAnalysis& analysis() const { return timeline_->analysis(); }

  ServiceMap serviceMap() const { return serviceMapOf(analysis(), timeline_->matches()); }
  // Empty unless the list of traces is shown.
  Result<std::optional<Histogram>> histogram() const;

private:
  Result<void> buildList(const ViewState& state);
  void buildTimeline(TraceId trace, const ViewState& state);
  void addSpanProfile(Applied& applied);

  QueryCache* cache_;
  TraceSet* traces_;
  const PatternCompiler* patterns_;
  std::optional<Comparison> sides_;
  bool addsSides_ = false;
  std::shared_ptr<TraceAnalysis> analysis_;
  TraceTimeline* timeline_ = nullptr; // the pane's
  std::optional<std::vector<FindingReply>> findings_;
  CachedQuery spanQuery_;
  SpanProfileInfo spanProfile_;
  std::optional<TraceList> traceList_;
  std::optional<ServiceTable> serviceTable_;
};

} // namespace flamelet
