#pragma once

#include "read/dialects/json_formats.h"

namespace flamelet {

// Traces from Jaeger's query API or its UI, and spans from its Elasticsearch indexes.
std::unique_ptr<Reader> makeJaegerReader(const ReadContext& context, const JsonShape& shape);

} // namespace flamelet
