#pragma once

#include "model/document.h"
#include "session/trace_set.h"

// The answers of the command line. Their JSON keys are a contract; docs/command-line.md lists them.
namespace flamelet {

enum class Style : uint8_t { Json, Text };

void writeJson(JsonWriter& json, const Warning& warning);

std::string profileInfo(const Document& document, const Metric& metric, Style style);
std::string tracesInfo(const Document& document, const TraceSet& set, Style style);

// A limit of 0 is none.
std::string topReport(const Profile& profile, const Metric& metric, size_t limit, Style style);
std::string traceReport(const TraceSet& set, const TraceSummary& trace, size_t limit, Style style);

} // namespace flamelet
