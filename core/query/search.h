#pragma once

#include "base/ids.h"
#include "base/patterns.h"
#include "query/call_tree.h"

namespace flamelet {

// `/pattern/` is a regular expression, `/pattern/i` one that ignores case; all else is literal and ignores case.
Result<Matcher> compileSearch(std::string_view query, const PatternCompiler& patterns);

// Escapes text so that a regular expression matches it literally.
std::string quotedForPattern(std::string_view literal);

// Ignores the case of ASCII letters only.
Matcher asciiMatcher(std::string_view literal);
bool isPattern(std::string_view query);

// An empty matcher means that there is no search.
struct Search {
  std::string query;
  Matcher matches;
  const PatternCompiler* patterns = nullptr;
};

struct Hits {
  Column<NodeId, uint8_t> isHit;
  Column<NodeId, uint32_t> inSubtree; // the node itself included
  // What lies under at least one hit, so nested hits count once: a width in a call tree, nanoseconds in a trace.
  double covered = 0;
  bool isLoose = false;
  std::string elsewhere; // says what matches, but is not in the picture

  uint32_t count() const { return inSubtree[kRoot<NodeId>]; }
};

Hits hitsOf(const Column<NodeId, NodeId>& parents, Column<NodeId, uint8_t> isHit);

Hits searchCallTree(const CallTree& tree, const Column<GroupId, uint8_t>& isMatch);

} // namespace flamelet
