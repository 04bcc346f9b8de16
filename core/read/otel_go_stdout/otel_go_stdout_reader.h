#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::otel_go_stdout {

// What OpenTelemetry's stdouttrace exporter for Go prints.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::otel_go_stdout
