#pragma once

#include "read/dialects/json_formats.h"

namespace flamelet {

// What OpenTelemetry's stdouttrace exporter for Go prints.
std::unique_ptr<Reader> makeGoStdoutReader(const ReadContext& context, const JsonShape& shape);

} // namespace flamelet
