#pragma once

#include "model/profile.h"

#include <string_view>

// The labels with which Pyroscope's and Datadog's profilers link a sample to a span.
namespace flamelet {

inline constexpr std::string_view kSpanIdLabel = "span_id";
inline constexpr std::string_view kLocalRootLabel = "local root span id";

// 0 if the text is no whole number.
SpanKey decimalSpanKey(std::string_view text);

// The span that each label set names, or 0. Empty if the profile has no such label.
Column<LabelSetId, SpanKey> spansOfLabelSets(const Profile& profile);

// Fills `samples.span` from the labels, which stay.
void linkSamplesToSpans(Profile& profile);

} // namespace flamelet
