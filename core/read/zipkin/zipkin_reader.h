#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::zipkin {

inline constexpr std::string_view kV1Advice =
    "This is Zipkin v1 JSON, and only v2 is read. Post it to a Zipkin server's /api/v1/spans, and download the trace "
    "from /api/v2/trace/ID.";

// Zipkin v2 JSON.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::zipkin
