#pragma once

#include "read/common/reader.h"

#include <memory>

namespace flamelet::datadog {

// The JSON that ddtrace sends to its agent, or logs in AWS Lambda.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

// DataKit's flat records, which have Datadog's keys but count in microseconds.
std::unique_ptr<Reader> makeDataKitReader(const ReadContext& context);

} // namespace flamelet::datadog
