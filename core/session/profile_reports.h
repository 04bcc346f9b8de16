#pragma once

#include "session/reports.h"
#include "state/view_state.h"
#include "view/study.h"

namespace flamelet {

std::string topReport(Study& study, const ReportOptions& options);

// The call tree or its inverse, or the callers, callees and lines of the selected function.
Result<std::string> treeReport(Study& study, const ViewState& state, const ReportOptions& options);

std::string findingsReport(const Study& study, const ReportOptions& options);

std::string diffReport(Study& study, const Diff& diff, const ReportOptions& options);

// Always JSON.
Result<std::string> searchReport(Study& study, std::string_view query, const PatternCompiler& patterns);

} // namespace flamelet
