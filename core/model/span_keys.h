#pragma once

#include "model/traces.h"

#include <string_view>

namespace flamelet {

// Ids are hex in either case, or base64, told apart by length. Any other text is hashed.

struct ParsedSpanKey {
  SpanKey key = 0;
  bool isPlainHex = false; // 16 lower-case digits, so the key alone gives the spelling back
};

ParsedSpanKey parseSpanKey(std::string_view text);
TraceKey parseTraceKey(std::string_view text);

} // namespace flamelet
