#pragma once

#include "export/exported.h"
#include "query/analysis.h"

// A profile as a query has it, for other tools.
namespace flamelet {

// A line for each distinct stack; in a diff it has two counts, the base's first and as recorded.
Exported asFolded(const Analysis& analysis);

// The samples in their order; a diff is two profiles.
Exported asSpeedscope(const Analysis& analysis, std::string_view name);

// Every metric, with labels, files and lines; a diff has one metric, as `pprof -diff_base` writes it. Not yet gzipped.
Exported asPprof(const Analysis& analysis);

} // namespace flamelet
