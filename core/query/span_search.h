#pragma once

#include "query/search.h"
#include "trace/span_tree.h"

namespace flamelet {

// Runs a matcher once for each distinct `service: operation`. The traces and the matcher must outlive it.
class NameMatcher {
public:
  NameMatcher(const Traces* traces, const Matcher* matches) : traces_(traces), matches_(matches) {}

  bool operator()(SpanId span);

private:
  const Traces* traces_;
  const Matcher* matches_;
  Interner<uint32_t, uint64_t> names_;
  std::vector<bool> answers_;
};

struct SpanMatches {
  Column<NodeId, uint8_t> isMatch;
  bool isLoose = false;
};

// A search finds a span by its `service: operation`, by its id or the start of it, and, if it has an equals sign, by
// any `key=value` of the span, its events or its resource. Plain text that finds nothing is looked for in
// those too, and then loosely.
SpanMatches matchSpans(const SpanTree& tree, const Search& search);

// Whether the name has all the letters of each word of the query in their order, with or without others between.
bool matchesLoosely(std::string_view name, std::string_view query);

// True for a whole id, or for a prefix that is too long to match by chance.
bool matchesId(std::string_view id, std::string_view query);

} // namespace flamelet
