#pragma once

#include "base/result.h"
#include "model/profile.h"

#include <optional>
#include <string_view>
#include <vector>

namespace flamelet {

// Returns the default metric if no name is given.
Result<const Metric*> findMetric(const Profile& profile, const std::optional<std::string>& name);

// The default metric, or if that is all zero the first that is not.
const Metric& metricWorthShowing(const Profile& profile);

double signedTotal(const Metric& metric);

// Requires a sampled metric.
double countSamples(const Profile& profile, const Metric& metric);

struct LabelValueTotal {
  std::string_view value; // empty for the samples that lack the key
  double total = 0;
};

struct LabelTotals {
  std::string_view key;
  std::vector<LabelValueTotal> values; // the largest first
};

// By key, leaving out those that pprof reserves. A key can repeat on a sample, so values can exceed the total.
std::vector<LabelTotals> labelTotals(const Profile& profile, const Metric& metric);

} // namespace flamelet
