#include "read/common/source_place.h"

#include "base/numbers.h"

namespace flamelet {

SourcePlace sourcePlaceIn(std::string_view text) {
  SourcePlace place{.file = text};
  for (int numbers = 0; numbers < 2; ++numbers) {
    const size_t colon = place.file.rfind(':');
    const std::optional<uint64_t> number =
        colon == std::string_view::npos ? std::nullopt : parseUnsigned(place.file.substr(colon + 1));
    if (!number || *number >= UINT32_MAX) break;
    place = {.file = place.file.substr(0, colon), .line = static_cast<uint32_t>(*number), .column = place.line};
  }
  return place;
}

} // namespace flamelet
