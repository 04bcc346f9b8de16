#pragma once

#include "diff/ledger.h"

namespace flamelet {

// Finds own cost that has passed from one function to another, as when one is extracted or inlined. It moves
// as much of the base's value along with it, so that what is left of either change is judged like any other.
std::vector<Move> settleMovedWork(const QueryResult& result, const Attribution& attribution, const NoiseModel& noise,
                                  Column<NodeId, double>& baseSelfs);

} // namespace flamelet
