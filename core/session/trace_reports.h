#pragma once

#include "session/reports.h"
#include "traceview/trace_set.h"

namespace flamelet {

// The part of `info` that is for spans only.
std::string traceCountsText(const TraceSet& set);
void writeTraceCounts(JsonWriter& json, const TraceSet& set);

std::string traceReport(TraceStudy& study, const ReportOptions& options);

} // namespace flamelet
