#pragma once

#include "query/query_result.h"

namespace flamelet {

// A node of the tree of owners.
enum class CallId : uint32_t {};

enum class Presence : uint8_t { Neither = 0, Base = 1, New = 2, Both = 3 };

// Says which function each node of a compared call tree is charged to, its owner. That is the nearest own function at
// or above it, and on a path with no own code the frame itself. A closure counts as the function that holds it, and a
// function that only one side has counts as its caller.
struct Attribution {
  explicit Attribution(const QueryResult& result);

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

  Column<GroupId, Presence> presence;
  // For a closure whose holder has no samples, and so no group: the holder's name.
  std::vector<std::pair<GroupId, std::string>> absentHolders;
};

} // namespace flamelet
