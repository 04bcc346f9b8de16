#pragma once

#include "trace/span_tree.h"

namespace flamelet {

// In the order of a folded profile's metrics.
enum class SpanMetric : uint8_t { Execution, Critical, Spans, Errors };
std::vector<Metric> spanMetrics();

struct FoldOptions {
  Clocks clocks = Clocks::AsRecorded;
  bool keepsNames = false; // as they are stored, with no templating
  std::string split;       // a label whose value becomes part of the frame's name

  bool operator==(const FoldOptions&) const = default;
};

// Every trace as one profile: a span is a sample, and its ancestors' `service: operation` are the stack. A span that
// works both before and after its trace's root ends is two samples, of which the first counts it.
struct Folded {
  FoldOptions options;
  Profile profile;
  Column<SampleId, SpanId> span;

  bool countsSpan(SampleId sample) const {
    return profile.metrics[static_cast<size_t>(SpanMetric::Spans)].values[sample] != 0;
  }
};

Folded fold(const SpanForest& forest, FoldOptions options);

} // namespace flamelet
