#pragma once

#include "base/spill.h"
#include "export/exported.h"
#include "query/query_result.h"

// Writes a query's result in the formats of other tools.
namespace flamelet {

// A line for each distinct stack; in a diff it has two counts, the base's first and as recorded.
Exported asFolded(const QueryResult& result, const Spill& spill);

// The samples in their order; a diff is two profiles.
Exported asSpeedscope(const QueryResult& result, std::string_view name, const Spill& spill);

// Every metric, with labels, files and lines; a diff has one metric, as `pprof -diff_base` writes it. Not yet gzipped.
Exported asPprof(const QueryResult& result);

} // namespace flamelet
