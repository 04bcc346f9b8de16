#pragma once

#include "read/dialects/json_formats.h"

namespace flamelet {

// The JSON that ddtrace sends to its agent, or logs in AWS Lambda.
std::unique_ptr<Reader> makeDatadogReader(const ReadContext& context, const JsonShape& shape);

// DataKit's flat records, which have Datadog's keys but count in microseconds.
std::unique_ptr<Reader> makeDataKitReader(const ReadContext& context, const JsonShape& shape);

} // namespace flamelet
