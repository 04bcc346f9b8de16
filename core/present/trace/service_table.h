#pragma once

#include "present/trace/trace_list.h"

namespace flamelet {

// Latency across all traces, at the level that the state has drilled to: the services, one service's operations, or
// one operation's spans. A service is measured by its requests: the spans that enter it.
class ServiceTable {
public:
  // The set must outlive the table.
  static Result<ServiceTable> of(TraceSet* set, const ViewState& state, const PatternCompiler& patterns);

  TablePage page(const TableQuery& query) const;

private:
  struct Group {
    std::string_view name;
    std::string_view service;
    std::vector<int64_t> durations; // in order
    uint32_t measured = 0;
    uint32_t failed = 0;
    uint32_t failedInside = 0;
    double executionNs = 0;
  };

  void add(SampleId sample, const Path& drill, StringPool& names);
  void finish(const ViewState& state, const PatternCompiler& patterns);
  static double valueIn(std::string_view column, const Group& group);
  TablePage::Row rowFor(const Group& group) const;
  TablePage::Row rowFor(SpanId span) const;

  const TraceSet* set_ = nullptr;
  std::shared_ptr<const AggregatedTraces> aggregated_;
  size_t level_ = 0;
  TablePage empty_;
  std::vector<Group> groups_;
  std::vector<SpanId> spans_;
  double executionNs_ = 0;
  double longest_ = 0;
};

TraceLink linkTo(const SpanForest& forest, SpanId span);

} // namespace flamelet
