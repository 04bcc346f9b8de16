#pragma once

#include "query/grouping.h"

#include <span>
#include <string>

namespace flamelet {

// A profile's stacks, as the transforms take and return them. Equal stacks may repeat; the call tree merges them.
struct StackTree {
  Column<StackId, StackId> parent{1};
  Column<StackId, FrameId> frame{1, kNone<FrameId>}; // kNone for the root and for a label's value
  Column<StackId, GroupId> group{1};
  Column<SampleId, StackId> ofSample; // kNone for a sample that was dropped
  bool areDistinct = false;           // true if it is certain that no two stacks have the same groups
};

StackTree stacksOf(const Profile& profile, const Grouping& grouping);

void regroup(StackTree& stacks, const Grouping& grouping);

// These keep every sample. A removed frame gives its self value and its callees to its caller.
StackTree mergeIntoCallers(const StackTree& stacks, const GroupFlags& isMerged);
StackTree collapseRecursion(const StackTree& stacks);

// These keep the samples that reach the function or the path, and make its outermost call their root.
StackTree focusOnFunction(const StackTree& stacks, GroupId function);
StackTree focusOnSubtree(const StackTree& stacks, std::span<const GroupId> path);

// Keeps the samples that reach the function, and makes its outermost call their leaf.
StackTree endAtFunction(const StackTree& stacks, GroupId function);

StackTree dropStacksWith(const StackTree& stacks, const GroupFlags& isDropped);

// Puts each sample under a root frame such as `region=eu`, which becomes a group too.
StackTree rootByLabel(const StackTree& stacks, const Profile& profile, std::string_view key, Grouping& grouping);

} // namespace flamelet
