#pragma once

#include "read/common/reader.h"

#include <memory>

// SigNoz's downloads, and the replies of its API.
namespace flamelet::signoz {

// For JSON with an object for each span, or with `columns` and rows.
std::unique_ptr<Reader> makeReader(const ReadContext& context);

bool matchesCsv(std::string_view head);
std::unique_ptr<Reader> makeCsvReader(const ReadContext& context);

} // namespace flamelet::signoz
