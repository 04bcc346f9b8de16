#pragma once

#include "screen/query_cache.h"
#include "screen/sides.h"

// How a view state changes when a comparison starts or ends. The metric, filter, search and transforms are kept.
namespace flamelet {

// The files on the new side of a state, or all that it shows if it compares none. Compare and End comparison may open
// other files, which renames recordings, so they are identified here by position.
struct NewSide {
  std::vector<size_t> inputs;     // the inputs to keep open
  std::vector<size_t> recordings; // positions among the recordings of those inputs
  ViewState state;                // without its clauses on `file`, which `recordings` replaces

  JSON_FIELDS(NewSide, inputs, recordings, state)
};

NewSide newSideOf(const OpenFiles& files, ViewState state, const PatternCompiler& patterns);

// Requires that the side's inputs are open, with no base. Shows only those files. A side's own selector and range
// are dropped, so that ending a comparison within one file goes back to the whole of it.
ViewState endComparison(const OpenFiles& files, QueryCache& cache, NewSide side);

// Requires that the side's inputs are open, after a base. Compares the two. Clauses of the filter that would
// leave the base empty move to the new side.
ViewState compareWithBase(const OpenFiles& files, QueryCache& cache, NewSide side);

struct Division {
  std::string selector;
  Comparison compare;

  JSON_FIELDS(Division, selector, compare)
};

// Compares two selectors within the samples that the query shows, or within its new side. Clauses of the current
// filter that would leave a side empty are dropped. It fails if a side is empty even so.
Result<Division> divide(const Profile& profile, const Query& query, std::string base, std::string next,
                        const PatternCompiler& patterns);

} // namespace flamelet
