#pragma once

#include "diff/attribution.h"

namespace flamelet {

// Pairs own functions that only the base has with those that only the new side has: of about one size, and under one
// caller or with the same callees. Requires the attribution's `function` and `presence`.
std::vector<Move> findRenames(const QueryResult& result, const Attribution& attribution, const NoiseModel& noise);

} // namespace flamelet
