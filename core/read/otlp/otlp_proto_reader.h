#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::otlp::proto {

// A TracesData or an ExportTraceServiceRequest, which are the same bytes, or several end to end.
bool matches(std::string_view head);
std::unique_ptr<Reader> makeReader(const ReadContext& context);

// The collector's file exporter puts each message after its length, in four bytes, big-endian.
bool matchesFramed(std::string_view head);
std::unique_ptr<Reader> makeFramedReader(const ReadContext& context);

} // namespace flamelet::otlp::proto
