#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace flamelet {

enum class Dimension : uint8_t { Time, Size, Other };

struct UnitScale {
  Dimension dimension = Dimension::Other;
  double factor = 1; // to nanoseconds or bytes
};

// Units are free text in files; this knows the usual spellings.
UnitScale scaleOf(std::string_view unit);

// What to multiply a value in one unit by to have it in the other, if they measure the same thing.
std::optional<double> conversionFactor(std::string_view from, std::string_view to);

} // namespace flamelet
