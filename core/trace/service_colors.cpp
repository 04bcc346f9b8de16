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
  return (hues * hues) + (8 * tones * tones);
}

} // namespace

ServiceColors::ServiceColors(std::vector<ServicePair> pairs) {
  // Services that call each other should be twice as far apart as those that do not. Distances are squared, so that
  // is a weight of 4, and 100 is ten hues.
  constexpr int kStrangerWeight = 4;
  constexpr int kPlainlyOther = 100;
  using Scores = std::array<int, kServiceColorCount>;
  const auto keepAwayFrom = [](int taken, int weight, Scores& scores) {
    for (int color = 0; color < kServiceColorCount; ++color)
      scores[color] = std::min(scores[color], weight * colorDistance(color, taken));
  };
  pairs.reserve(2 * pairs.size());
  for (size_t index = pairs.size(); index-- > 0;) pairs.emplace_back(pairs[index].second, pairs[index].first);
  sortStably(pairs);
  Scores ofAll{};
  ofAll.fill(INT16_MAX);
  for (auto pair = pairs.begin(); pair != pairs.end() && std::ranges::max(ofAll) > 0;) {
    const std::string_view name = pair->first;
    Scores scores = ofAll;
    for (; pair != pairs.end() && pair->first == name; ++pair) {
      if (const StringId other = names_.find(pair->second); other != kNone<StringId>)
        keepAwayFrom(colors_[other], 1, scores);
    }
    if (indexOf(names_.intern(name)) < colors_.size()) continue;
    const auto best = static_cast<uint8_t>(std::ranges::max_element(scores) - scores.begin());
    const uint8_t taken = scores[hashedColor(name)] >= std::min(scores[best], kPlainlyOther) ? hashedColor(name) : best;
    colors_.add(taken);
    keepAwayFrom(taken, kStrangerWeight, ofAll);
  }
}

uint8_t ServiceColors::of(std::string_view name) const {
  const StringId id = names_.find(name);
  return id == kNone<StringId> ? hashedColor(name) : colors_[id];
}

} // namespace flamelet
