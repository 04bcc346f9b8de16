#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::jaeger {

// Traces from Jaeger's query API or its UI, and spans from its Elasticsearch indexes.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::jaeger
