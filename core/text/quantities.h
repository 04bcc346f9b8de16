#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flamelet {

// Rounds and scales a value for display: `1.2 s`, `34 MiB`, `1,205`.
std::string quantityText(double value, std::string_view unit);

// Unrounded, in the file's own unit: `1,200,000,000 nanoseconds`.
std::string fullQuantityText(double value, std::string_view unit);

std::string durationText(int64_t nanoseconds);

// Writes `<0.01%` or `>99.9%` rather than rounding to 0% or 100%.
std::string percentText(double fraction);

// `1 span`, `4,216 spans`
std::string countText(uint64_t count, std::string_view noun);

// `a, b, c`, or for a long list its start, as in `a, b and 40 more`.
std::string listText(std::span<const std::string> items);

std::string utcText(int64_t nanosecondsSince1970);

// Like `utcText`, with milliseconds.
std::string preciseUtcText(int64_t nanosecondsSince1970);

// Rounds up to the next of 1, 2, 5, 10, 20, 50 and so on.
double roundStep(double least);

struct Tick {
  double nanoseconds = 0;
  std::string label;
};

// Returns the ticks of a time axis: at round times, and no more than about `most`.
std::vector<Tick> timeTicks(double fromNs, double toNs, double most);

} // namespace flamelet
