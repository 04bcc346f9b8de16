#include "trace/service_colors.h"

#include "base/hash.h"
#include "base/sort.h"

#include <array>
#include <cstdlib>

namespace flamelet {
namespace {

constexpr int kServiceColorCount = kServiceHues * kServiceTones;

uint8_t hashedColor(std::string_view name) { return static_cast<uint8_t>(hashText(name) % kServiceColorCount); }

// The square of how different two colours look. In web/colors/palette.ts, a tone is about as far as three hues.
int colorDistance(int one, int other) {
  const int apart = std::abs((one % kServiceHues) - (other % kServiceHues));
  const int hues = std::min(apart, kServiceHues + 5 - apart); // the wheel has a gap, for the red of errors
  const int tones = (one / kServiceHues) - (other / kServiceHues);
  return (hues * hues) + (6 * tones * tones);
}

} // namespace

ServiceColors::ServiceColors(std::vector<std::string_view> names) {
  sortStably(names);
  std::array<int, kServiceColorCount> nearest{}; // the distance to the nearest colour that is taken
  nearest.fill(INT16_MAX);
  for (const std::string_view name : names) {
    auto* const farthest = std::ranges::max_element(nearest.data(), nearest.data() + nearest.size());
    if (*farthest == 0) break;
    if (indexOf(names_.intern(name)) < colors_.size()) continue;
    constexpr int kPlainlyOther = 25;
    const bool isFree = nearest[hashedColor(name)] >= std::min(*farthest, kPlainlyOther);
    const uint8_t taken = isFree ? hashedColor(name) : static_cast<uint8_t>(farthest - nearest.data());
    colors_.add(taken);
    for (int color = 0; color < kServiceColorCount; ++color)
      nearest[color] = std::min(nearest[color], colorDistance(color, taken));
  }
}

uint8_t ServiceColors::of(std::string_view name) const {
  const StringId id = names_.find(name);
  return id == kNone<StringId> ? hashedColor(name) : colors_[id];
}

} // namespace flamelet
