#pragma once

#include "findings/findings.h"

namespace flamelet {

// The findings of many traces that were aggregated into one profile.
std::vector<Finding> findingsOfAggregate(const QueryResult& result);

// For a diff: that the mix of requests has changed, and how much background work the critical path leaves out.
std::vector<Finding> caveatsOfAggregate(const QueryResult& result);

// Whether most of an operation's value comes after the ends of its traces' roots.
bool isBackground(const QueryResult& result, GroupId operation);

} // namespace flamelet
