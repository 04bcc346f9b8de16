#include "symbols/builds.h"

#include "model/stored_sides.h"

#include <algorithm>
#include <cmath>

namespace flamelet {

std::vector<Build> buildsOf(const Profile& profile, std::span<const std::string> baseRecordings) {
  const auto& sets = profile.labelSets;
  const std::optional<SideLabel> sides = sideLabelOf(profile);
  const bool hasTwoCounts = hasBeforeAndAfter(profile);
  if (profile.recordings.size() == 1 && !sides && !hasTwoCounts) return {};
  Column<LabelSetId, uint8_t> isBase(sets.parent.size());
  for (const LabelSetId set : parentsFirst(sets.parent)) {
    const Label& label = profile.labels[sets.label[set]];
    const bool marksBase =
        sides && profile.strings[label.key] == sides->key && profile.strings[label.value] == sides->base;
    isBase[set] = marksBase ? 1 : isBase[sets.parent[set]];
  }
  StringPool baseNames;
  for (const std::string& name : baseRecordings) baseNames.intern(name);
  std::vector<Build> builds;
  for (const Recording& recording : profile.recordings) {
    // A file with two sides has the build id of only one of them.
    const std::string_view buildId = sides ? "" : std::string_view(recording.buildId);
    builds.push_back({.metric = hasTwoCounts ? 0 : profile.defaultMetric, .isBase = true});
    builds.push_back({.metric = hasTwoCounts ? 1 : profile.defaultMetric,
                      .buildId = buildId,
                      .isBase = baseNames.find(recording.name) != kNone<StringId>});
  }
  for (const SampleId sample : profile.samples.stack.ids()) {
    for (size_t side = 0; side < 2; ++side) {
      const bool isOnSide =
          hasTwoCounts ? profile.metrics[side].values[sample] != 0 : isBase[profile.samples.labels[sample]] != side;
      if (isOnSide) builds[(2 * size_t{indexOf(profile.samples.recording[sample])}) + side].samples.push_back(sample);
    }
  }
  std::erase_if(builds, [](const Build& build) { return build.samples.empty(); });
  return builds;
}

const std::vector<StackId>& StackWeigher::weigh(const Build& build) {
  const auto& parents = profile_->stacks.parent;
  weights_.resize(parents.size());
  isReached_.resize(parents.size());
  reached_.push_back(kRoot<StackId>);
  for (const StackId stack : reached_) weights_[stack] = isReached_[stack] = 0;
  reached_.clear();
  for (const SampleId sample : build.samples) {
    const StackId leaf = profile_->samples.stack[sample];
    weights_[leaf] += std::abs(profile_->metrics[build.metric].values[sample]);
    const size_t known = reached_.size();
    for (StackId at = leaf; at != kRoot<StackId> && std::exchange(isReached_[at], 1) == 0; at = parents[at])
      reached_.push_back(at);
    std::reverse(reached_.begin() + static_cast<ptrdiff_t>(known), reached_.end());
  }
  for (const StackId stack : reached_ | std::views::reverse) weights_[parents[stack]] += weights_[stack];
  return reached_;
}

} // namespace flamelet
