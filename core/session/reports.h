#pragma once

#include "model/document.h"
#include "view/trace_set.h"

// The answers of the command line. Their JSON keys are a contract; docs/command-line.md lists them.
namespace flamelet {

enum class Style : uint8_t { Json, Text, Markdown };

struct ReportOptions {
  Style style = Style::Json;
  size_t limit = 0; // 0 is none

  size_t limited(size_t count) const { return limit == 0 ? count : std::min(count, limit); }
};

// A line that says how many rows the limit left out, if any.
std::string restNote(size_t shown, size_t count, std::string_view noun);

void writeJson(JsonWriter& json, const Warning& warning);

std::string profileInfo(const Document& document, const Metric& metric, Style style);
std::string tracesInfo(const Document& document, const TraceSet& set, Style style);

std::string traceReport(const TraceSet& set, const TraceSummary& trace, const ReportOptions& options);

} // namespace flamelet
