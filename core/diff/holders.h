#pragma once

#include "query/query_result.h"

namespace flamelet {

// What is known of the function that an own closure is declared in.
struct Holder {
  enum class Kind : uint8_t {
    None,      // the group is no closure
    Named,     // the closure's name says which
    Preceding, // it is anonymous, and `group` is the function that comes before it in its file
  };
  Kind kind = Kind::None;
  GroupId group = kNone<GroupId>; // kNone if the holder has no samples
};

// Only covers the groups that have a value in the result's tree.
Column<GroupId, Holder> holdersOf(const QueryResult& result);

} // namespace flamelet
