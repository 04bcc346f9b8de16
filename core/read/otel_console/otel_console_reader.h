#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::otel_console {

// What OpenTelemetry's ConsoleSpanExporter for Python prints.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::otel_console
