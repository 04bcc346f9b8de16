#pragma once

#include "trace/trace_study.h"
#include "view/study.h"

// Tables as RFC 4180 has them, with every row, and numbers unrounded.
namespace flamelet {

std::string functionsAsCsv(Study& study);
std::string spansAsCsv(TraceStudy& study);
std::string asCsv(const TablePage& page);

} // namespace flamelet
