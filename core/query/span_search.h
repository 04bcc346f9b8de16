#pragma once

#include "model/traces.h"
#include "query/search.h"
#include "query/selector.h"

#include <span>

namespace flamelet {

struct SpanMatches {
  std::vector<uint8_t> isMatch; // in the order of the spans that were searched
  bool isLoose = false;

  bool hasAny() const { return std::ranges::contains(isMatch, 1); }
};

// A search finds a span by its `service: operation`, by its id or the start of it, by a part of an attribute's value,
// and by any `key=value` of the span, its events or its resource. Plain text that finds nothing is looked for in keys
// and resources too, and then loosely in names.
SpanMatches matchSpans(const Traces& traces, std::span<const SpanId> spans, const Search& search);

// The spans that pass all the clauses of a selector. Its keys may also be those of events, and `error`.
SpanMatches matchClauses(const Traces& traces, std::span<const SpanId> spans, const std::vector<Clause>& clauses,
                         const PatternCompiler& patterns);

// Whether the name has all the letters of each word of the query in their order, with or without others between.
bool matchesLoosely(std::string_view name, std::string_view query);

// True for a whole id, or for a prefix that is too long to match by chance.
bool matchesId(std::string_view id, std::string_view query);

} // namespace flamelet
