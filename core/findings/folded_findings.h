#pragma once

#include "findings/findings.h"

namespace flamelet {

// What is worth saying of many traces that were folded into one graph.
std::vector<Finding> findingsOfFolded(const Analysis& analysis);

// For a diff by critical path: how much work after the roots' ends that leaves out, if any.
std::vector<Finding> backgroundCaveats(const Analysis& analysis);

// Whether most of an operation's value comes after the ends of its traces' roots.
bool isBackground(const Analysis& analysis, GroupId operation);

} // namespace flamelet
