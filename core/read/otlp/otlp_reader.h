#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::otlp {

// OTLP/JSON as a document, an array or JSON Lines, bare or in the wrappers of Tempo, Grafana and Jaeger.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::otlp
