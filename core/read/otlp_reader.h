#pragma once

#include "read/dialects/json_formats.h"

#include <memory>

namespace flamelet {

// OTLP/JSON as a document, an array or JSON Lines, bare or in the wrappers of Tempo, Grafana and Jaeger.
std::unique_ptr<Reader> makeOtlpReader(const ReadContext& context, const JsonShape& shape);

} // namespace flamelet
