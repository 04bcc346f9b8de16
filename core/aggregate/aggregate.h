#pragma once

#include "trace/span_tree.h"

namespace flamelet {

// In the order of the aggregated profile's metrics.
enum class SpanMetric : uint8_t { Execution, Critical, Spans, Errors };
std::vector<Metric> spanMetrics();

struct AggregateOptions {
  Clocks clocks = Clocks::AsRecorded;
  bool keepsNames = false; // as they are stored, with no templating
  std::string split;       // a label whose value becomes part of the frame's name
  bool hasLabels = true;   // without them, aggregation takes a third of the time

  // True if what was aggregated with these options will do for a caller that wants those.
  bool serve(const AggregateOptions& wanted) const {
    return clocks == wanted.clocks && keepsNames == wanted.keepsNames && split == wanted.split &&
           (hasLabels || !wanted.hasLabels);
  }
};

// All traces as one profile: a span is a sample, and its ancestors' `service: operation` are the stack. A span that
// runs both before and after its trace's root ends becomes two samples; only the first adds to the span count.
struct AggregatedTraces {
  AggregateOptions options;
  Profile profile;
  Column<SampleId, SpanId> span;

  bool countsSpan(SampleId sample) const {
    return profile.metrics[static_cast<size_t>(SpanMetric::Spans)].values[sample] != 0;
  }
};

AggregatedTraces aggregate(const SpanForest& forest, AggregateOptions options);

} // namespace flamelet
