#pragma once

#include "findings/findings.h"

namespace flamelet {

// What is worth saying of many traces that were folded into one graph.
std::vector<Finding> findingsOfFolded(const Analysis& analysis);

// For a diff: that the mix of requests has changed, and how much background work the critical path leaves out.
std::vector<Finding> caveatsOfFolded(const Analysis& analysis);

// Whether most of an operation's value comes after the ends of its traces' roots.
bool isBackground(const Analysis& analysis, GroupId operation);

} // namespace flamelet
