#pragma once

#include "present/common/graph_source.h"
#include "present/trace/trace_set.h"

namespace flamelet {

AggregateOptions aggregateOptionsOf(const ViewState& state);

// In a comparison of files the lists are of the new side, as if the base were not open.
bool isListed(const Traces& traces, SpanId span, const ViewState& state);
std::string sideNote(const Traces& traces, const ViewState& state);

// The traces in which some span passes a selector.
Result<std::vector<const TraceSummary*>> tracesPassing(TraceSet& set, const ViewState& state, std::string_view selector,
                                                       const PatternCompiler& patterns);

// True if the traces that pass the state's filter come from both the base's files and others.
bool listsBothSides(TraceSet& set, const ViewState& state, const Comparison& sides, const PatternCompiler& patterns);

// The table of traces, with the view state's filter, search and sort applied.
class TraceList {
public:
  // The set outlives the list.
  static Result<TraceList> of(TraceSet* set, const ViewState& state, const PatternCompiler& patterns);

  TablePage page(const TableQuery& query) const;

private:
  void keepMatching(TraceSet& set, const Search& search, const ViewState& state);
  TablePage::Row rowFor(const TraceSummary& trace) const;

  const TraceSet* set_ = nullptr;
  TablePage empty_;
  std::vector<const TraceSummary*> listed_;
  Column<TraceId, SpanId> firstHit_; // empty if there is no search
  double longest_ = 0;
  int64_t firstStart_ = INT64_MAX;
};

} // namespace flamelet
