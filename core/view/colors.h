#pragma once

#include "base/hash.h"

#include <bitset>
#include <cstdint>
#include <string_view>

namespace flamelet {

// Colours are places in the shell's palette: this many hues, grey, three strengths each of more and less, and
// the services' many.
inline constexpr uint8_t kHues = 12;
inline constexpr uint8_t kNeutralColor = kHues;
inline constexpr uint8_t kMoreColors = kNeutralColor + 1;
inline constexpr uint8_t kLessColors = kMoreColors + 3;

inline constexpr uint8_t kFirstServiceColor = kLessColors + 3;
inline constexpr uint8_t kServiceColors = 120;

// From the name alone, so a service has the same in every view, trace and file.
inline uint8_t serviceColor(std::string_view name) {
  return static_cast<uint8_t>(kFirstServiceColor + (hashText(name) % kServiceColors));
}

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
