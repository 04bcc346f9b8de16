#pragma once

#include "present/trace/trace_list.h"

namespace flamelet {

struct HistogramBar {
  std::string from;
  std::string text;
  double height = 0; // a share of the tallest bar
  double failed = 0; // a share of this bar
  bool isChosen = false;
  std::string atLeast; // selector clauses for the bar's two edges
  std::string below;

  JSON_FIELDS(HistogramBar, from, text, height, failed, isChosen, atLeast, below)
};

struct Histogram {
  std::string rest; // the selector without its clauses on duration
  bool isBrushed = false;
  std::vector<Entry> percentiles;
  std::vector<HistogramBar> bars;

  JSON_FIELDS(Histogram, rest, isBrushed, percentiles, bars)
};

// The durations of the traces that pass the state's selector. Clauses on duration hide no bars; they only mark them.
Result<Histogram> durationHistogram(TraceSet& set, const ViewState& state, const PatternCompiler& patterns);

// The nearest-rank percentile. `share` is from 0 to 1.
int64_t percentileOf(std::span<const int64_t> sorted, double share);

} // namespace flamelet
