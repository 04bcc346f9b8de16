#pragma once

#include "read/common/reader.h"

#include <memory>

// The MessagePack that ddtrace sends to its agent's /v0.4/traces and /v0.5/traces.
namespace flamelet::datadog::packed {

bool matches(std::string_view head);
std::unique_ptr<Reader> makeReader(const ReadContext& context);

} // namespace flamelet::datadog::packed
