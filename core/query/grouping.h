#pragma once

#include "model/profile.h"

namespace flamelet {

// A group is known by its name in Grouping::names. The empty name belongs to the root of a call tree.
using GroupId = StringId;

enum class GroupBy : uint8_t { Raw, Function, Line, File, Package };

// Which frames count as the same function.
struct Grouping {
  GroupBy by = GroupBy::Raw;
  StringPool names;
  Column<FrameId, GroupId> groupOfFrame;
  Column<GroupId, FrameId> firstFrame{1, kNone<FrameId>}; // kNone for a group that is not made of frames
  std::vector<FrameId> renamed;                           // those whose stored name is not their group's

  GroupId add(std::string_view name, FrameId frame) {
    const GroupId group = names.intern(name);
    if (indexOf(group) == firstFrame.size()) firstFrame.add(frame);
    return group;
  }
};

Grouping groupFrames(const Profile& profile, GroupBy by);

struct SourceLine {
  std::string_view file; // empty if unknown
  uint32_t line = 0;
};

// From the frame's own fields, or else from its name.
SourceLine sourceOf(const Profile& profile, FrameId frame);

std::string_view storedNameOf(const Profile& profile, FrameId frame);

// That of the group's first frame; empty if unknown.
std::string_view fileOf(const Profile& profile, const Grouping& grouping, GroupId group);

// What to show where there is little room: without the package, the arguments, the folder or the service.
std::string_view briefNameOf(const Profile& profile, const Grouping& grouping, GroupId group);

// Kernel frames count as standard too.
bool isStandardGroup(const Profile& profile, const Grouping& grouping, GroupId group);

} // namespace flamelet
