#pragma once

#include "base/hash.h"

#include <bitset>
#include <cstdint>
#include <string_view>

namespace flamelet {

// Colours are places in the shell's palette: this many hues, grey, and three strengths each of more and less.
inline constexpr uint8_t kHues = 12;
inline constexpr uint8_t kNeutralColor = kHues;
inline constexpr uint8_t kMoreColors = kNeutralColor + 1;
inline constexpr uint8_t kLessColors = kMoreColors + 3;

inline uint8_t ownColor(std::string_view name) { return static_cast<uint8_t>(hashText(name) % kHues); }

// A name gets its own colour, the same from file to file, unless one that came before it has taken that.
class ColorDealer {
public:
  uint8_t deal(std::string_view name) {
    if (taken_.all()) taken_.reset();
    uint8_t color = ownColor(name);
    while (taken_[color]) color = (color + 1) % kHues;
    taken_[color] = true;
    return color;
  }

private:
  std::bitset<kHues> taken_;
};

} // namespace flamelet
