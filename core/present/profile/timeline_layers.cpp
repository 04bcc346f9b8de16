#include "present/profile/timeline_layers.h"

#include "base/sort.h"
#include "symbols/source_files.h"

namespace flamelet {
namespace {

// The parts that samples fall into. The empty name is for those that have no family.
class StackParts {
public:
  explicit StackParts(ProfilePresenter* presenter)
      : gc(names.intern("GC")), idle(names.intern("idle")), colors(names.size(), kNeutralColor), presenter_(presenter),
        ofGroup_(presenter->result().grouping.names.size(), kNone<StringId>) {
    const StackTree& stacks = presenter->result().stacks;
    for (const StackId stack : parentsFirst(stacks.parent)) {
      const StringId above = ofStack[stacks.parent[stack]];
      ofStack.add(above == gc || above == idle ? above : partOf(stacks.group[stack]));
    }
  }

  StringPool names;
  StringId gc;
  StringId idle;
  Column<StringId, uint8_t> colors;
  Column<StackId, StringId> ofStack{1};

private:
  StringId partOf(GroupId group) {
    StringId& part = ofGroup_[group];
    if (part != kNone<StringId>) return part;
    const QueryResult& result = presenter_->result();
    const Activity activity = activityOf(*result.profile, result.grouping, result.origins(), group);
    if (activity == Activity::Gc && result.origins().of(group) == Origin::Synthetic)
      colors[gc] = presenter_->colorOf(group);
    if (activity == Activity::Gc || activity == Activity::Idle) return part = activity == Activity::Gc ? gc : idle;
    part = names.intern(presenter_->colorKeyOf(group));
    if (indexOf(part) == colors.size()) colors.add(presenter_->colorOf(group));
    return part;
  }

  ProfilePresenter* presenter_;
  Column<GroupId, StringId> ofGroup_;
};

// The wanted hue, or the next that no layer has yet.
uint8_t freeHue(const std::vector<TimelineKey>& keys, uint8_t wanted) {
  while (std::ranges::contains(keys, wanted, &TimelineKey::color)) wanted = (wanted + 1) % kHues;
  return wanted;
}

} // namespace

TimelineLayers timelineLayersOf(ProfilePresenter& presenter, std::span<const Metric> metrics) {
  constexpr size_t kMostNamed = 5;
  constexpr double kLeastShare = 0.01;
  constexpr uint8_t kPink = 9;
  const StackParts parts(&presenter);
  Column<StringId, double> sums(parts.names.size());
  double whole = 0;
  for (const Metric& metric : metrics) {
    for (const SampleId sample : metric.values.ids()) {
      const StackId stack = presenter.result().stacks.ofSample[sample];
      if (stack == kNone<StackId>) continue;
      sums[parts.ofStack[stack]] += std::abs(metric.values[sample]);
      whole += std::abs(metric.values[sample]);
    }
  }
  std::vector<StringId> named;
  for (const StringId part : idRange<StringId>(indexOf(parts.idle) + 1, sums.size())) {
    if (sums[part] > kLeastShare * whole) named.push_back(part);
  }
  sortStably(named, std::greater{}, [&](StringId part) { return sums[part]; });
  named.resize(std::min(named.size(), kMostNamed));

  TimelineLayers layers;
  Column<StringId, uint8_t> layerOfPart(sums.size(), static_cast<uint8_t>(named.size()));
  const auto addLayer = [&](StringId part, std::string_view name, uint8_t color) {
    layerOfPart[part] = static_cast<uint8_t>(layers.keys.size());
    layers.keys.push_back({.name = std::string(name), .color = color, .isIdle = part == parts.idle});
  };
  for (const StringId part : named) {
    const std::string_view name = parts.names[part];
    const auto isNamesake = [&](StringId other) { return baseName(parts.names[other]) == baseName(name); };
    const bool isBrief = (isSourceFile(name) || name.starts_with('/')) && std::ranges::count_if(named, isNamesake) == 1;
    addLayer(part, isBrief ? baseName(name) : name, freeHue(layers.keys, parts.colors[part]));
  }
  addLayer(StringId::Empty, "other", kNeutralColor);
  addLayer(parts.gc, parts.names[parts.gc],
           freeHue(layers.keys, parts.colors[parts.gc] == kNeutralColor ? kPink : parts.colors[parts.gc]));
  addLayer(parts.idle, parts.names[parts.idle], kNeutralColor);
  for (const StringId part : parts.ofStack) layers.ofStack.add(layerOfPart[part]);
  return layers;
}

} // namespace flamelet
