#pragma once

#include "base/result.h"
#include "model/document.h"

#include <span>

namespace flamelet {

// Several files as one. Each sample gains the label `file`; spans of one trace come together. Units of one
// dimension are converted to the first file's, and files that do not agree otherwise are refused by name.
Result<Document> merge(std::span<const Document> documents);

} // namespace flamelet
