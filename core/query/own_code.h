#pragma once

#include "base/patterns.h"
#include "query/call_tree.h"
#include "symbols/activities.h"
#include "symbols/origin_table.h"

// Which groups are the user's own code.
namespace flamelet {

// If there are any, own code is what matches one of them, by its name or its source file.
using OwnPatterns = std::vector<Matcher>;

class Origins {
public:
  Origins(const Profile& profile, const Grouping& grouping, const OwnPatterns& patterns);

  Origin of(GroupId group) const { return provenances_[group].origin; }
  bool isOwn(GroupId group) const { return of(group) == Origin::Own; }
  // False if the function is taken for own code only because nothing says otherwise.
  bool isSurelyOwn(GroupId group) const { return isOwn(group) && provenances_[group].evidence == Evidence::Strong; }
  bool hasOwnCode() const { return std::ranges::contains(provenances_, Origin::Own, &Provenance::origin); }

private:
  Column<GroupId, Provenance> provenances_;
};

// None for own code.
Activity activityOf(const Profile& profile, const Grouping& grouping, const Origins& origins, GroupId group);

// For each node, the nearest own function at or above it, or the root if there is none.
Column<NodeId, NodeId> ownersOf(const CallNodes& tree, const Origins& origins);

} // namespace flamelet
