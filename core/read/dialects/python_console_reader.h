#pragma once

#include "read/dialects/json_formats.h"

namespace flamelet {

// What OpenTelemetry's ConsoleSpanExporter for Python prints.
std::unique_ptr<Reader> makePythonConsoleReader(const ReadContext& context, const JsonShape& shape);

} // namespace flamelet
