#pragma once

#include "model/profile_builder.h"
#include "trace/operation_names.h"
#include "trace/span_tree.h"

#include <array>

namespace flamelet {

// Labels that are not attributes in the file; docs/traces.md lists them all.
inline constexpr std::string_view kTraceIdKey = "trace.id";
inline constexpr std::string_view kTraceDurationKey = "trace.duration";
inline constexpr std::string_view kTraceLatencyKey = "trace.latency";
inline constexpr std::string_view kBackgroundKey = "span.background";

// Gives each span its labels: its resource's attributes, its own, and what is known of its trace.
class SpanLabels {
public:
  // All three must outlive this.
  SpanLabels(const SpanForest* forest, ProfileBuilder* builder, OperationNames* operations);

  const Column<TraceId, LabelId>& roots() const { return roots_; }

  // The other methods take spans of the trace that was last passed here.
  void beginTrace(const TraceSummary& trace);
  LabelSetId of(SpanId span, bool isBackground);
  // Empty if the span has no such label.
  std::string_view valueOf(SpanId span, std::string_view key);

private:
  LabelId label(std::string_view key, std::string_view value, std::string_view unit = "");
  LabelId attribute(const Detail& detail);
  void listLabels(SpanId span, bool isBackground);

  const Traces* traces_;
  ProfileBuilder* builder_;
  Column<TraceId, LabelId> roots_;
  Column<TraceId, LabelId> bands_;
  Column<StringId, StringId> keys_; // maps a key's id in the traces to its id in the profile
  Column<ResourceId, std::vector<LabelId>> ofResource_;
  std::vector<LabelId> ofFile_;
  std::array<LabelId, 2> ofError_{};
  std::array<LabelId, kSpanKindNames.size()> ofKind_{};
  std::vector<LabelId> ofManyTraces_;
  std::vector<LabelId> ofThisTrace_;
  std::vector<LabelId> listed_;
  Column<LabelId, uint32_t> lastListing_; // a label that both a span and its resource have must count once
  uint32_t listing_ = 0;
  bool isMostOfFile_ = false;
};

} // namespace flamelet
