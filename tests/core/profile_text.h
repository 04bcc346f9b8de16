#pragma once

#include "support.h"

namespace flamelet {

// The default has a star.
inline std::string showMetrics(const Profile& profile) {
  std::string text;
  for (const Metric& metric : profile.metrics) {
    text += concat(text.empty() ? "" : ", ", &metric == &profile.metrics[profile.defaultMetric] ? "*" : "", metric.name,
                   " (", metric.unit, ')');
  }
  return text;
}

// A line for each sample.
inline std::string showLabels(const Profile& profile) {
  std::string text;
  for (const SampleId sample : profile.samples.stack.ids()) {
    std::string line;
    for (LabelSetId set = profile.samples.labels[sample]; set != kRoot<LabelSetId>;
         set = profile.labelSets.parent[set]) {
      const Label& label = profile.labels[profile.labelSets.label[set]];
      line.insert(0, concat(profile.strings[label.key], '=', profile.strings[label.value], line.empty() ? "" : " "));
    }
    text += line + '\n';
  }
  return text;
}

inline std::string showTimes(const Profile& profile, int64_t unit = 1) {
  std::string text;
  for (const Interval time : profile.samples.time)
    text += concat(text.empty() ? "" : " ", time.from / unit, '-', time.to / unit);
  return text;
}

// The samples, and then the warnings.
inline std::string showRead(std::string_view bytes) {
  const Document document = load(bytes);
  return showSamples(*document.content.profile) + showWarnings(document.warnings);
}

} // namespace flamelet
