#pragma once

#include "query/query_result.h"
#include "source/line_costs.h"
#include "source/source_text.h"

// Reads a function's source against its recorded lines. None of this parses a language: it goes by indentation.
namespace flamelet {

// The identifier that a function's declaration has; empty for a closure, an operator and the like.
std::string declaredNameOf(const Profile& profile, const Grouping& grouping, GroupId function);

// Why the recorded lines cannot be those of this text, as in `line 30 has cost, but is blank`; or empty.
std::string misfitOf(const LineCosts& costs, const SourceText& text, std::string_view declaredName);

// The lines to list, in order: the function's, and a few around it. Of a very long one, only those near its cost.
std::vector<uint32_t> linesToList(const LineCosts& costs, const SourceText& text, std::string_view declaredName);

// True if the two sides of a comparison show that a file differs between them: a function or a call is on other lines.
bool hasMovedLines(const QueryResult& result, std::string_view file);

// V8 counts the lines of an inlined function as its caller's, without saying of which script they are. This moves the
// cost that lies past the function's end to `unplaced`.
void unplaceInlinedLines(LineCosts& costs, const SourceText& text);

} // namespace flamelet
