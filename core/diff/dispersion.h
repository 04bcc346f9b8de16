#pragma once

#include "query/query_result.h"

namespace flamelet {

// The value of one independent sample of a sampled side. It is more than one sample's where the recorder scatters more
// than counting explains.
double valuePerIndependentSample(const QueryResult& result, const Metric& side);

} // namespace flamelet
