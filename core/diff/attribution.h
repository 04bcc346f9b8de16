#pragma once

#include "diff/regressions.h"

namespace flamelet {

// A node of the tree of owners.
enum class CallId : uint32_t {};

enum class Presence : uint8_t { Neither = 0, Base = 1, New = 2, Both = 3 };

// Says which function each node of a compared call tree is charged to, its owner. That is the nearest own function at
// or above it, and on a path with no own code the frame itself. A closure counts as the function that holds it, a
// renamed function as its new name, and any other function that only one side has as its caller.
struct Attribution {
  Attribution(const QueryResult& result, const NoiseModel& noise);

  // The tree of owners. Paths with no own code are a part of their own, beside the outermost own functions.
  Column<CallId, CallId> parent;
  Column<CallId, GroupId> owner;
  Column<CallId, uint8_t> isOwn;
  Buckets<CallId> children;
  Buckets<NodeId> nodesOfCall;

  Column<NodeId, CallId> call;
  // The function that a node's frame counts as before one-sided functions are merged; empty if it is not an owner.
  Column<NodeId, GroupId> function;
  // The outermost frame of library work that a node is in, under its nearest own function; empty if there is none.
  Column<NodeId, GroupId> libraryCall;

  // The outermost one-sided function above a node within its call, own code first; empty if there is none.
  Column<NodeId, GroupId> oneSided;

  Column<GroupId, Presence> presence;
  std::vector<Move> renames;
  // For a closure whose holder has no samples, and so no group: the holder's name.
  std::vector<std::pair<GroupId, std::string>> absentHolders;
};

} // namespace flamelet
