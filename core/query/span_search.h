#pragma once

#include "query/search.h"
#include "trace/span_tree.h"

namespace flamelet {

struct SpanMatches {
  Column<NodeId, uint8_t> isMatch;
  bool isLoose = false;
};

// A search finds a span by its `service: operation`, by its id or the start of it, and, if it has an equals sign, by
// any `key=value` of the span, its events or its resource. Plain text that finds nothing is tried loosely.
SpanMatches matchSpans(const SpanTree& tree, const Search& search);

// Whether the name has all the letters of each word of the query in their order, with or without others between.
bool matchesLoosely(std::string_view name, std::string_view query);

// A short piece of hex is in some id by chance, so a query must be a whole id or a long enough start of one.
bool matchesId(std::string_view id, std::string_view query);

} // namespace flamelet
