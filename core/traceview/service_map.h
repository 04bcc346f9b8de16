#pragma once

#include "trace/trace_study.h"

namespace flamelet {

// As JSON: a trace's services with their execution time, and who calls whom. With matches, the services that have
// one are marked, and so are all that call them or that they call, however indirectly, around those very spans.
std::string serviceMap(TraceStudy& study, const Column<NodeId, uint8_t>& isMatch);

} // namespace flamelet
