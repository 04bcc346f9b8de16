#pragma once

#include "model/profile.h"

namespace flamelet {

// A group is known by its name in Grouping::names. The empty name belongs to the root of a call tree.
using GroupId = StringId;

// Which frames count as the same function.
struct Grouping {
  StringPool names;
  Column<FrameId, GroupId> groupOfFrame;
  Column<GroupId, FrameId> firstFrame;
};

// Names as they are stored, as pprof's own tool merges them.
Grouping groupByRawName(const Profile& profile);

// That of the group's first frame; empty if unknown.
std::string_view fileOf(const Profile& profile, const Grouping& grouping, GroupId group);

} // namespace flamelet
