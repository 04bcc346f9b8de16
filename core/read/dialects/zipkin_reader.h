#pragma once

#include "read/dialects/json_formats.h"

namespace flamelet {

// Zipkin v2 JSON.
std::unique_ptr<Reader> makeZipkinReader(const ReadContext& context, const JsonShape& shape);

} // namespace flamelet
