#include "query/totals.h"

#include "base/text.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace flamelet {

Result<const Metric*> findMetric(const Profile& profile, const std::optional<std::string>& name) {
  if (!name) return &profile.metrics[profile.defaultMetric];
  std::string names;
  for (const Metric& metric : profile.metrics) {
    if (metric.name == *name) return &metric;
    names += concat(names.empty() ? "" : ", ", metric.name);
  }
  return badRequest(concat("There is no metric ", excerpt(*name), ". This profile has: ", names, "."));
}

const Metric& metricWorthShowing(const Profile& profile) {
  const auto hasValues = [](const Metric& metric) {
    return std::ranges::any_of(metric.values, [](double value) { return value != 0; });
  };
  const Metric& preferred = profile.metrics[profile.defaultMetric];
  if (hasValues(preferred)) return preferred;
  const auto other = std::ranges::find_if(profile.metrics, hasValues);
  return other == profile.metrics.end() ? preferred : *other;
}

double signedTotal(const Metric& metric) { return std::accumulate(metric.values.begin(), metric.values.end(), 0.0); }

std::vector<LabelTotals> labelTotals(const Profile& profile, const Metric& metric) {
  const auto& sets = profile.labelSets;
  Column<LabelSetId, double> setTotals(sets.parent.size());
  for (const SampleId sample : metric.values.ids()) setTotals[profile.samples.labels[sample]] += metric.values[sample];
  setTotals = subtreeSums(sets.parent, std::move(setTotals));

  std::map<std::string_view, std::map<std::string_view, double>> byKey;
  for (const LabelSetId set : parentsFirst(sets.parent)) {
    const Label& label = profile.labels[sets.label[set]];
    if (profile.strings[label.key].starts_with("pprof::")) continue;
    auto& values = byKey[profile.strings[label.key]];
    values[profile.strings[label.value]] += setTotals[set];
    // All samples start as lacking the key, and leave that bucket at their first label with it.
    LabelSetId above = sets.parent[set];
    while (above != kRoot<LabelSetId> && profile.labels[sets.label[above]].key != label.key) above = sets.parent[above];
    if (above == kRoot<LabelSetId>) values[""] -= setTotals[set];
  }

  std::vector<LabelTotals> totals;
  for (auto& [key, values] : byKey) {
    values[""] += setTotals[kRoot<LabelSetId>];
    std::erase_if(values, [](const auto& entry) { return entry.second == 0; });
    if (values.empty()) continue;
    LabelTotals& label = totals.emplace_back(LabelTotals{.key = key});
    for (const auto& [value, total] : values) label.values.push_back({.value = value, .total = total});
    std::ranges::sort(label.values, {},
                      [](const LabelValueTotal& entry) { return std::pair(-std::abs(entry.total), entry.value); });
  }
  return totals;
}

} // namespace flamelet
