#include "model/sample_spans.h"

#include "base/numbers.h"
#include "model/span_keys.h"

#include <algorithm>
#include <array>

namespace flamelet {
namespace {

struct SpanLabelKey {
  std::string_view key;
  bool isDecimal;
};

// Where a sample has several, the earliest wins: the span itself is more exact than its local root.
constexpr std::array kSpanLabelKeys = {
    SpanLabelKey{.key = "span id", .isDecimal = true}, SpanLabelKey{.key = kSpanIdLabel, .isDecimal = false},
    SpanLabelKey{.key = "profile_id", .isDecimal = false}, SpanLabelKey{.key = kLocalRootLabel, .isDecimal = true}};

struct SpanLink {
  size_t rank = kSpanLabelKeys.size();
  SpanKey span = 0;
};

SpanLink spanLinkOf(const Profile& profile, const Label& label) {
  const size_t rank =
      std::ranges::find(kSpanLabelKeys, profile.strings[label.key], &SpanLabelKey::key) - kSpanLabelKeys.begin();
  if (rank == kSpanLabelKeys.size()) return {};
  const std::string_view text = profile.strings[label.value];
  const SpanKey span = label.isNumber || kSpanLabelKeys[rank].isDecimal ? decimalSpanKey(text) : parseSpanKey(text).key;
  return span == 0 ? SpanLink{} : SpanLink{.rank = rank, .span = span};
}

} // namespace

// pprof's numbers are signed, so an id of 2^63 or more arrives negative.
SpanKey decimalSpanKey(std::string_view text) {
  return text.starts_with('-') ? 0 - parseUnsigned(text.substr(1)).value_or(0) : parseUnsigned(text).value_or(0);
}

Column<LabelSetId, SpanKey> spansOfLabelSets(const Profile& profile) {
  Column<LabelId, SpanLink> ofLabel;
  for (const Label& label : profile.labels) ofLabel.add(spanLinkOf(profile, label));
  if (std::ranges::all_of(ofLabel, [](const SpanLink& link) { return link.span == 0; })) return {};
  const auto& sets = profile.labelSets;
  Column<LabelSetId, SpanLink> best(1);
  Column<LabelSetId, SpanKey> spans(1);
  for (const LabelSetId set : parentsFirst(sets.parent)) {
    best.add(std::ranges::min(best[sets.parent[set]], ofLabel[sets.label[set]], {}, &SpanLink::rank));
    spans.add(best[set].span);
  }
  return spans;
}

void linkSamplesToSpans(Profile& profile) {
  const Column<LabelSetId, SpanKey> spans = spansOfLabelSets(profile);
  if (spans.empty()) return;
  for (const SampleId sample : profile.samples.stack.ids())
    profile.samples.span.add(spans[profile.samples.labels[sample]]);
}

} // namespace flamelet
