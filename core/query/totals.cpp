#include "query/totals.h"

#include "base/buckets.h"
#include "base/sort.h"
#include "base/text.h"

#include <algorithm>
#include <cmath>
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

double countSamples(const Profile& profile, const Metric& metric) {
  double magnitude = 0;
  // In a timed profile, each record is one sample, whatever its weight.
  const bool hasClock = profile.chronology == Chronology::Clock;
  for (const double value : metric.values)
    magnitude += hasClock && value != 0 ? metric.valuePerSample : std::abs(value);
  return std::round(magnitude / metric.valuePerSample);
}

double signedTotal(const Metric& metric) { return std::accumulate(metric.values.begin(), metric.values.end(), 0.0); }

std::vector<LabelTotals> labelTotals(const Profile& profile, const Metric& metric) {
  const auto& sets = profile.labelSets;
  Column<LabelSetId, double> setTotals(sets.parent.size());
  for (const SampleId sample : metric.values.ids()) setTotals[profile.samples.labels[sample]] += metric.values[sample];
  setTotals = subtreeSums(sets.parent, std::move(setTotals));

  // Each sample first counts as lacking every key, and is taken out of that count at its first label with the key. A
  // bit for each key usually saves searching for an earlier label with it.
  Column<LabelId, double> ofLabel(profile.labels.size());
  Interner<uint32_t, StringId> keys;
  Column<LabelId, uint32_t> keyOf;
  for (const Label& label : profile.labels) keyOf.add(keys.intern(label.key));
  std::vector<double> lacking(keys.size(), setTotals[kRoot<LabelSetId>]);
  Column<LabelSetId, uint64_t> keyBits(1);
  for (const LabelSetId set : parentsFirst(sets.parent)) {
    const uint32_t key = keyOf[sets.label[set]];
    const uint64_t bit = uint64_t{1} << (key % 64U);
    LabelSetId above = sets.parent[set];
    keyBits.add(keyBits[above] | bit);
    if (setTotals[set] == 0) continue;
    ofLabel[sets.label[set]] += setTotals[set];
    while ((keyBits[above] & bit) != 0 && keyOf[sets.label[above]] != key) above = sets.parent[above];
    if ((keyBits[above] & bit) == 0) lacking[key] -= setTotals[set];
  }

  const Buckets<LabelId> labels(keys.size(), profile.labels.ids(), [&](LabelId label) { return keyOf[label]; });
  Column<StringId, double> ofValue(profile.strings.size());
  std::vector<LabelTotals> totals;
  for (uint32_t key = 0; key < keys.size(); ++key) {
    // Fractions that were added in another order leave a rounding error, not samples without the key.
    const bool isRounding = lacking[key] != std::trunc(lacking[key]) &&
                            std::abs(lacking[key]) < 1e-9 * std::abs(setTotals[kRoot<LabelSetId>]);
    ofValue[StringId::Empty] = isRounding ? 0 : lacking[key];
    for (const LabelId label : labels[key]) ofValue[profile.labels[label].value] += ofLabel[label];
    LabelTotals label{.key = profile.strings[keys[key]]};
    const auto take = [&](StringId value) {
      if (const double total = std::exchange(ofValue[value], 0); total != 0)
        label.values.push_back({.value = profile.strings[value], .total = total});
    };
    take(StringId::Empty);
    for (const LabelId one : labels[key]) take(profile.labels[one].value);
    if (label.values.empty() || label.key.starts_with("pprof::")) continue;
    sortStably(label.values, [](const LabelValueTotal& one, const LabelValueTotal& other) {
      if (std::abs(one.total) != std::abs(other.total)) return std::abs(one.total) > std::abs(other.total);
      return simd::isBefore(one.value, other.value);
    });
    totals.push_back(std::move(label));
  }
  sortStably(totals, {}, &LabelTotals::key);
  return totals;
}

} // namespace flamelet
