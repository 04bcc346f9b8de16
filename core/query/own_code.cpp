#include "query/own_code.h"

#include "symbols/origins.h"
#include "symbols/source_files.h"
#include "symbols/symbols.h"

namespace flamelet {
namespace {

GroupFlags matchingOwn(const Profile& profile, const Grouping& grouping, const OwnPatterns& patterns) {
  GroupFlags isMatch(grouping.names.size());
  for (const Matcher& matches : patterns) {
    const GroupFlags isNamed = matchGroups(profile, grouping, matches);
    StringPool files;
    Column<StringId, uint8_t> isFileMatch(1);
    for (const GroupId group : isMatch.ids()) {
      const std::string_view file = fileOf(profile, grouping, group);
      const StringId id = files.intern(file);
      if (indexOf(id) == isFileMatch.size()) isFileMatch.add(isSourceFile(file) && matches(file) ? 1 : 0);
      isMatch[group] |= isNamed[group] | isFileMatch[id];
    }
  }
  return isMatch;
}

} // namespace

Origins::Origins(const Profile& profile, const Grouping& grouping, const OwnPatterns& patterns)
    : provenances_(grouping.names.size(), {.origin = Origin::Synthetic}) {
  // Every operation of a trace is something that its service could change.
  const Column<FunctionId, Provenance> ofFunction =
      profile.isOfSpans() ? Column<FunctionId, Provenance>(profile.functions.size()) : provenancesOf(profile);
  // A group of several functions takes the origin with the best evidence, and of those the nearest to own code.
  for (const FrameId frame : profile.frames.ids()) {
    const Provenance& found = ofFunction[profile.frames[frame].function];
    Provenance& best = provenances_[grouping.groupOfFrame[frame]];
    if (std::pair(found.evidence, best.origin) > std::pair(best.evidence, found.origin)) best = found;
  }
  provenances_[GroupId::Empty] = {.origin = Origin::Synthetic};
  if (patterns.empty()) return;
  const GroupFlags isMatch = matchingOwn(profile, grouping, patterns);
  for (const GroupId group : isMatch.ids()) {
    if (isMatch[group] != 0 && grouping.firstFrame[group] != kNone<FrameId>) {
      provenances_[group] = {.origin = Origin::Own, .evidence = Evidence::Strong};
    } else if (isOwn(group)) {
      provenances_[group].origin = Origin::Dependency;
    }
  }
}

Activity activityOf(const Profile& profile, const Grouping& grouping, const Origins& origins, GroupId group) {
  const FrameId frame = grouping.firstFrame[group];
  if (frame == kNone<FrameId> || origins.isOwn(group) || grouping.by >= GroupBy::File) return Activity::None;
  const Symbol symbol = readSymbol(profile, frame);
  const std::string_view file = sourceOf(profile, frame).file;
  // Of a script's everyday names, only Python's `select` says what it does.
  if (isScriptFile(file)) return file.ends_with("selectors.py") ? Activity::Waiting : activityOf("", file);
  return activityOf(symbol.stem.empty() ? symbol.name : symbol.stem, file);
}

Column<NodeId, NodeId> ownersOf(const CallNodes& tree, const Origins& origins) {
  Column<NodeId, NodeId> owners(tree.parent.size(), kRoot<NodeId>);
  for (const NodeId node : parentsFirst(tree.parent))
    owners[node] = origins.isOwn(tree.group[node]) ? node : owners[tree.parent[node]];
  return owners;
}

} // namespace flamelet
