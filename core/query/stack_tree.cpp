#include "query/stack_tree.h"

#include "base/buckets.h"
#include "base/text.h"

namespace flamelet {
namespace {

constexpr StackId kGone = kNone<StackId>;

StackId addStack(StackTree& tree, StackId parent, FrameId frame, GroupId group) {
  tree.frame.add(frame);
  tree.group.add(group);
  return tree.parent.add(parent);
}

// Rewrites the stacks in one pass from the root. `imageOf(stack, parent's image, copyUnder)` returns the stack's image
// in the new tree: a copy, an existing stack, or none to drop it.
StackTree rewrite(const StackTree& stacks, StackId imageOfRoot, const auto& imageOf) {
  StackTree result;
  result.parent.reserve(stacks.parent.size());
  result.frame.reserve(stacks.parent.size());
  result.group.reserve(stacks.parent.size());
  Column<StackId, StackId> images(stacks.parent.size(), imageOfRoot);
  for (const StackId stack : parentsFirst(stacks.parent)) {
    const auto copyUnder = [&](StackId parent) {
      return addStack(result, parent, stacks.frame[stack], stacks.group[stack]);
    };
    images[stack] = imageOf(stack, images[stacks.parent[stack]], copyUnder);
  }
  result.ofSample = stacks.ofSample;
  for (StackId& stack : result.ofSample) stack = stack == kGone ? kGone : images[stack];
  return result;
}

StackTree focusWhere(const StackTree& stacks, const std::predicate<StackId> auto& isNewRoot) {
  return rewrite(stacks, kGone, [&](StackId stack, StackId parent, const auto& copyUnder) {
    if (parent != kGone) return copyUnder(parent);
    return isNewRoot(stack) ? copyUnder(kRoot<StackId>) : kGone;
  });
}

bool hasGroupForEachFrame(const Grouping& grouping) {
  GroupFlags isTaken(grouping.names.size());
  return std::ranges::none_of(grouping.groupOfFrame,
                              [&](GroupId group) { return std::exchange(isTaken[group], 1) != 0; });
}

} // namespace

StackTree stacksOf(const Profile& profile, const Grouping& grouping) {
  StackTree stacks{
      .parent = profile.stacks.parent, .frame = profile.stacks.frame, .ofSample = profile.samples.stack.alias()};
  stacks.frame[kRoot<StackId>] = kNone<FrameId>;
  regroup(stacks, grouping);
  stacks.areDistinct = profile.areStacksDistinct && hasGroupForEachFrame(grouping);
  const auto isRejoined = [](const Function& function) { return function.piece != StringId::Empty; };
  if (grouping.by == GroupBy::Raw || std::ranges::none_of(profile.functions, isRejoined)) return stacks;
  for (const StackId stack : parentsFirst(stacks.parent)) {
    if (isRejoined(profile.functions[profile.frames[stacks.frame[stack]].function]))
      stacks.parent[stack] = stacks.parent[stacks.parent[stack]];
  }
  return stacks;
}

void regroup(StackTree& stacks, const Grouping& grouping) {
  stacks.areDistinct = false;
  stacks.group.resize(stacks.parent.size());
  for (const StackId stack : parentsFirst(stacks.parent))
    stacks.group[stack] = grouping.groupOfFrame[stacks.frame[stack]];
}

StackTree mergeIntoCallers(const StackTree& stacks, const GroupFlags& isMerged) {
  return rewrite(stacks, kRoot<StackId>, [&](StackId stack, StackId parent, const auto& copyUnder) {
    return isMerged[stacks.group[stack]] != 0 ? parent : copyUnder(parent);
  });
}

StackTree collapseRecursion(const StackTree& stacks) {
  return rewrite(stacks, kRoot<StackId>, [&](StackId stack, StackId parent, const auto& copyUnder) {
    return stacks.group[stack] == stacks.group[stacks.parent[stack]] ? parent : copyUnder(parent);
  });
}

StackTree focusOnFunction(const StackTree& stacks, GroupId function) {
  return focusWhere(stacks, [&](StackId stack) { return stacks.group[stack] == function; });
}

StackTree focusOnSubtree(const StackTree& stacks, std::span<const GroupId> path) {
  if (path.empty()) return stacks;
  // How many frames of the path each stack matches. A value past the path's length marks a stack that has left it.
  Column<StackId, size_t> matched(stacks.parent.size());
  for (const StackId stack : parentsFirst(stacks.parent)) {
    const size_t above = matched[stacks.parent[stack]];
    matched[stack] = above < path.size() && path[above] == stacks.group[stack] ? above + 1 : path.size() + 1;
  }
  return focusWhere(stacks, [&](StackId stack) { return matched[stack] == path.size(); });
}

StackTree endAtFunction(const StackTree& stacks, GroupId function) {
  // Marks the stacks that lead to the function. Most do not, and copying them would be most of the work.
  Column<StackId, uint8_t> leadsToCall(stacks.parent.size());
  for (const StackId call : parentsFirst(stacks.parent)) {
    if (stacks.group[call] != function) continue;
    for (StackId at = call; std::exchange(leadsToCall[at], 1) == 0;) at = stacks.parent[at];
  }
  Column<StackId, uint8_t> hasReached(stacks.parent.size());
  StackTree result = rewrite(stacks, kRoot<StackId>, [&](StackId stack, StackId parent, const auto& copyUnder) {
    const bool isBelow = hasReached[stacks.parent[stack]] != 0;
    hasReached[stack] = isBelow || stacks.group[stack] == function ? 1 : 0;
    if (isBelow) return parent;
    return leadsToCall[stack] != 0 ? copyUnder(parent) : kGone;
  });
  for (StackId& stack : result.ofSample) {
    if (stack != kGone && result.group[stack] != function) stack = kGone;
  }
  return result;
}

StackTree dropStacksWith(const StackTree& stacks, const GroupFlags& isDropped) {
  return rewrite(stacks, kRoot<StackId>, [&](StackId stack, StackId parent, const auto& copyUnder) {
    return parent == kGone || isDropped[stacks.group[stack]] != 0 ? kGone : copyUnder(parent);
  });
}

StackTree rootByLabel(const StackTree& stacks, const Profile& profile, std::string_view key, Grouping& grouping) {
  // A repeated key gives one root with all its values, so that the total stays as it is.
  const auto& sets = profile.labelSets;
  StringPool values;
  Column<LabelSetId, StringId> valueOfSet(sets.parent.size());
  for (const LabelSetId set : parentsFirst(sets.parent)) {
    const Label& label = profile.labels[sets.label[set]];
    const StringId above = valueOfSet[sets.parent[set]];
    valueOfSet[set] =
        profile.strings[label.key] != key
            ? above
            : values.intern(concat(values[above], above == StringId::Empty ? "" : ",", profile.strings[label.value]));
  }
  const Buckets<SampleId> samples(values.size(), stacks.ofSample.ids(),
                                  [&](SampleId sample) { return indexOf(valueOfSet[profile.samples.labels[sample]]); });

  StackTree result{.ofSample = stacks.ofSample};
  Column<StackId, StackId> images(stacks.parent.size());
  std::vector<StackId> uncopied;
  for (const StringId value : values.ids()) {
    const std::string name = concat(key, '=', value == StringId::Empty ? "(no value)" : values[value]);
    const StackId root = images[kRoot<StackId>] =
        addStack(result, kRoot<StackId>, kNone<FrameId>, grouping.add(name, kNone<FrameId>));
    for (const SampleId sample : samples[indexOf(value)]) {
      const StackId stack = stacks.ofSample[sample];
      if (stack == kGone) continue;
      // Images with ids below this root were made for another label value, so those stacks are copied again.
      for (StackId at = stack; images[at] < root; at = stacks.parent[at]) uncopied.push_back(at);
      for (; !uncopied.empty(); uncopied.pop_back()) {
        const StackId at = uncopied.back();
        images[at] = addStack(result, images[stacks.parent[at]], stacks.frame[at], stacks.group[at]);
      }
      result.ofSample[sample] = images[stack];
    }
  }
  return result;
}

} // namespace flamelet
