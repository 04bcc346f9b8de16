#pragma once

#include "findings/findings.h"
#include "trace/trace_study.h"

namespace flamelet {

// What is worth saying of one trace: first what makes it hard to trust, then its error, then where its time went.
std::vector<Finding> findingsOfTrace(TraceStudy& study);

} // namespace flamelet
