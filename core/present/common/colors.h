#pragma once

#include "base/hash.h"
#include "trace/service_colors.h"

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace flamelet {

// A colour is an index into the shell's palette, which has the package hues, grey, three strengths each of "more"
// and "less", and then the service colours.
inline constexpr uint8_t kHues = 12;
inline constexpr uint8_t kNeutralColor = kHues;
inline constexpr uint8_t kMoreColors = kNeutralColor + 1;
inline constexpr uint8_t kLessColors = kMoreColors + 3;

inline constexpr uint8_t kFirstServiceColor = kLessColors + 3;

// In the order of Origin: orange, blue, green, violet and grey.
inline constexpr std::array<uint8_t, 5> kOriginColors = {0, 1, 2, 3, kNeutralColor};

inline uint8_t serviceColor(const ServiceColors& colors, std::string_view name) {
  return static_cast<uint8_t>(kFirstServiceColor + colors.of(name));
}

inline uint8_t ownColor(std::string_view name) { return static_cast<uint8_t>(hashText(name) % kHues); }

// Gives each name the colour that it hashes to, or the next free one if an earlier name has taken it.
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
