#pragma once

#include "base/result.h"
#include "model/document.h"

#include <span>

namespace flamelet {

// Merges the documents' profiles, and their traces. Each sample gains the label `file`, and the spans of one trace come
// together. A metric is converted to the finest of its units. A lone profile is moved. Fails if profiles have no metric
// in common. The first `baseCount` files are the base of a comparison, if there is one.
Result<Document> merge(std::span<Document> documents, size_t baseCount = 0);

} // namespace flamelet
