#include "present/profile/package_colors.h"

#include "present/common/colors.h"
#include "symbols/names.h"
#include "symbols/source_files.h"

namespace flamelet {
namespace {

constexpr uint8_t kUnknownColor = UINT8_MAX;

} // namespace

PackageColors::PackageColors(const Profile* profile, const Grouping* grouping, const CallTree& tree)
    : profile_(profile), grouping_(grouping), prominentColors_(1, kNeutralColor),
      known_(grouping->names.size(), kUnknownColor) {
  known_[GroupId::Empty] = kNeutralColor;
  if (profile->isOfSpans()) {
    const auto serviceAt = [&](StackId stack) {
      return profile->functions[profile->frames[profile->stacks.frame[stack]].function].file;
    };
    services_ = serviceColorsOf(profile->strings, profile->stacks.parent.size() - 1, [&](size_t index) {
      const auto stack = idAt<StackId>(index + 1);
      const StackId parent = profile->stacks.parent[stack];
      return std::pair(serviceAt(stack), serviceAt(parent == kRoot<StackId> ? stack : parent));
    });
    return;
  }
  ColorDealer dealer;
  for (const double leastShare : {0.2, 0.02}) {
    const double least = tree.width[kRoot<NodeId>] * leastShare;
    for (const NodeId node : parentsFirst(tree.parent)) {
      if (tree.width[node] <= least) continue;
      const std::string_view family = familyOf(tree.group[node]);
      if (indexOf(prominent_.intern(family)) == prominentColors_.size()) prominentColors_.add(dealer.deal(family));
    }
  }
}

// A C function has no package, so its file or the first word of its name stands in for one.
std::string_view PackageColors::familyOf(GroupId group) const {
  const std::string_view name = grouping_->names[group];
  if (grouping_->by >= GroupBy::File) return name;
  if (grouping_->firstFrame[group] == kNone<FrameId>) return "";
  std::string_view family = splitName(name).package;
  // A name may have only the end of its file's path, and the file's other functions have none of it.
  const std::string_view file = fileOf(*profile_, *grouping_, group);
  if (family.empty() || (isSourceFile(family) && file.ends_with(family))) family = file;
  return family.empty() ? name.substr(0, name.find('_', name.find_first_not_of('_'))) : family;
}

uint8_t PackageColors::of(GroupId group) {
  if (known_[group] == kUnknownColor && profile_->isOfSpans()) {
    const FrameId frame = grouping_->firstFrame[group];
    known_[group] = frame == kNone<FrameId> ? kNeutralColor : serviceColor(services_, sourceOf(*profile_, frame).file);
  } else if (known_[group] == kUnknownColor) {
    const std::string_view family = familyOf(group);
    const StringId id = prominent_.find(family);
    known_[group] = id == kNone<StringId> ? ownColor(family) : prominentColors_[id];
  }
  return known_[group];
}

} // namespace flamelet
