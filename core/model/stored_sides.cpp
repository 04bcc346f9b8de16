#include "model/stored_sides.h"

#include <set>

namespace flamelet {
namespace {

// The speedscope reader labels each sample with its profile's name, and the export of a diff names them base and new.
constexpr std::string_view kSpeedscopeKey = "profile";

std::set<std::string_view> valuesOfLabel(const Profile& profile, std::string_view key) {
  std::set<std::string_view> values;
  const StringId wanted = profile.strings.find(key);
  for (const Label& label : profile.labels) {
    if (label.key == wanted) values.insert(profile.strings[label.value]);
  }
  return values;
}

} // namespace

std::optional<SideLabel> sideLabelOf(const Profile& profile) {
  if (!valuesOfLabel(profile, kPprofBaseKey).empty()) return SideLabel{.key = kPprofBaseKey, .base = "true"};
  if (profile.recordings.size() == 1 &&
      valuesOfLabel(profile, kSpeedscopeKey) == std::set<std::string_view>{"base", "new"})
    return SideLabel{.key = kSpeedscopeKey, .base = "base", .next = "new"};
  return std::nullopt;
}

bool hasBeforeAndAfter(const Profile& profile) {
  return profile.metrics.size() == 2 && profile.metrics[0].name == "before" && profile.metrics[1].name == "after";
}

} // namespace flamelet
