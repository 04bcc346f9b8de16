#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flamelet {

// For people: `1.2 s`, `34 MiB`, `1,205`.
std::string quantityText(double value, std::string_view unit);

// Unrounded, in the file's own unit: `1,200,000,000 nanoseconds`.
std::string fullQuantityText(double value, std::string_view unit);

std::string durationText(int64_t nanoseconds);

// Never rounds a part to 0% or 100%.
std::string percentText(double fraction);

// `1 span`, `4,216 spans`
std::string countText(uint64_t count, std::string_view noun);

std::string utcText(int64_t nanosecondsSince1970);

// To the millisecond.
std::string preciseUtcText(int64_t nanosecondsSince1970);

// The least of 1, 2, 5, 10, 20 and so on that is at least this.
double roundStep(double least);

struct Tick {
  double nanoseconds = 0;
  std::string label;
};

// At most about this many round times in a range.
std::vector<Tick> timeTicks(double fromNs, double toNs, double most);

} // namespace flamelet
