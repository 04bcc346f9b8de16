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

// Recognises the usual spellings of time and size units. Any other unit is Dimension::Other.
UnitScale scaleOf(std::string_view unit);

// Returns the factor that converts a value from one unit to the other, or nothing if their dimensions differ.
std::optional<double> conversionFactor(std::string_view from, std::string_view to);

} // namespace flamelet
