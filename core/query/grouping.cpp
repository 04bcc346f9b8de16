#include "query/grouping.h"

namespace flamelet {

Grouping groupByRawName(const Profile& profile) {
  Grouping grouping;
  grouping.firstFrame.add(kNone<FrameId>);
  for (const FrameId frame : profile.frames.ids()) {
    const GroupId group =
        grouping.names.intern(profile.strings[profile.functions[profile.frames[frame].function].name]);
    grouping.groupOfFrame.add(group);
    if (indexOf(group) == grouping.firstFrame.size()) grouping.firstFrame.add(frame);
  }
  return grouping;
}

std::string_view fileOf(const Profile& profile, const Grouping& grouping, GroupId group) {
  return profile.strings[profile.functions[profile.frames[grouping.firstFrame[group]].function].file];
}

} // namespace flamelet
