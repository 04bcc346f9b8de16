#pragma once

#include "findings/findings.h"
#include "model/document.h"
#include "traceview/trace_set.h"
#include "view/display.h"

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

using TextRows = std::vector<std::vector<std::string>>;

std::string factLines(const std::vector<Entry>& facts);
std::string findingLines(const std::vector<Finding>& findings, Style style);
// Markdown's punctuation is escaped, so text from a file stays text.
std::string markdownText(std::string_view text);

// The set is null for a profile.
std::string infoReport(const Document& document, const Analysis& analysis, const TraceSet* set, Style style);

} // namespace flamelet
