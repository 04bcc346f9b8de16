#pragma once

#include "base/result.h"
#include "model/document.h"

#include <span>

namespace flamelet {

// Several files as one. Each sample gains the label `file`; spans of one trace come together. Units of one
// dimension are converted to the finest, and files that do not agree otherwise are refused by name.
// The first `baseCount` files are the base of a comparison, if there is one.
Result<Document> merge(std::span<const Document> documents, size_t baseCount = 0);

} // namespace flamelet
