#pragma once

#include "base/patterns.h"
#include "query/call_tree.h"
#include "query/own_code.h"
#include "query/query.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace flamelet {

// A profile's stacks after grouping and transforms. They do not depend on which samples or metric are chosen.
struct TransformedStacks {
  Grouping grouping;
  StackTree stacks;
  OwnPatterns ownPatterns;
  mutable std::optional<Origins> origins; // found on first use, since the first picture need not wait for them
};

// The samples, values and call tree that a query selects from a profile.
struct QueryResult {
  const Profile* profile = nullptr;
  Query query;
  std::shared_ptr<const TransformedStacks> transformed;
  const Grouping& grouping = transformed->grouping;
  const StackTree& stacks = transformed->stacks;
  Metric metric; // with zero for each sample that the query leaves out
  std::optional<Metric> base;
  // Which samples the selectors and files take in, whatever their values.
  SampleFlags isChosen;
  SampleFlags isInBase;
  bool isPprofBase = false; // only the base of a `pprof -diff_base` file is selected, so its values are not negated
  CallTree tree;

  const Origins& origins() const {
    std::optional<Origins>& known = transformed->origins;
    return known ? *known : known.emplace(*profile, grouping, transformed->ownPatterns);
  }
  Activity activityOf(GroupId group) const { return flamelet::activityOf(*profile, grouping, origins(), group); }
};

// The profile must outlive the result. The stacks of `earlier` are reused if its grouping and transforms are the same.
Result<QueryResult> runQuery(const Profile& profile, const Query& query, const PatternCompiler& patterns,
                             const QueryResult* earlier = nullptr);

// Flags the recordings with these names, or all if there are none.
Result<Column<RecordingId, uint8_t>> recordingsNamed(const Profile& profile, const std::vector<std::string>& files);

// Flags the samples that are in the side's files and pass both its selector and `selector`.
Result<SampleFlags> samplesOf(const Profile& profile, const Side& side, std::string_view selector,
                              const PatternCompiler& patterns);

// Zeroes the samples whose stacks do not contain the function.
Metric metricUnder(const QueryResult& result, Metric metric, GroupId function);

// The values of one side, ignoring all time ranges. Pass an empty side if there is no comparison.
Metric metricAtAllTimes(const QueryResult& result, Side side, const PatternCompiler& patterns);

// The values that pass the query's filters, whichever recordings or sides it chooses.
Metric metricOfAllRecordings(const QueryResult& result, const PatternCompiler& patterns);

// The total that one side would have if the query chose another metric.
double totalOfSide(const QueryResult& result, const Side& side, const Metric& metric, const PatternCompiler& patterns);

} // namespace flamelet
