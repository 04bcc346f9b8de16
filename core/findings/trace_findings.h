#pragma once

#include "findings/findings.h"
#include "trace/trace_analysis.h"

namespace flamelet {

// The findings of one trace: first its data problems, then its error, then where its time went.
std::vector<Finding> findingsOfTrace(TraceAnalysis& analysis);

} // namespace flamelet
