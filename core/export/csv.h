#pragma once

#include "base/spill.h"
#include "present/profile/profile_presenter.h"
#include "trace/trace_analysis.h"

// Writes RFC 4180 CSV, with every row and unrounded numbers.
namespace flamelet {

std::string functionsAsCsv(ProfilePresenter& presenter, const Spill& spill);
std::string spansAsCsv(TraceAnalysis& analysis, const Spill& spill);
std::string asCsv(const TablePage& page);

} // namespace flamelet
