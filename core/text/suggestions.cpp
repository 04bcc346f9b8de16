#include "text/suggestions.h"

#include "base/text.h"
#include "base/utf8.h"

#include <algorithm>
#include <ranges>
#include <utility>
#include <vector>

namespace flamelet {
namespace {

// The fewest edits that turn `typed` into some part of `name`, so that `mutexLok` is near `main.mutexLock`.
size_t editsToPartOf(std::string_view typed, std::string_view name) {
  auto edits = std::ranges::to<std::vector>(std::views::iota(size_t{0}, typed.size() + 1));
  size_t fewest = typed.size();
  for (const char byte : name) {
    size_t diagonal = 0;
    for (size_t at = 1; at <= typed.size(); ++at) {
      const size_t replaced = diagonal + (toLower(typed[at - 1]) == toLower(byte) ? 0 : 1);
      diagonal = std::exchange(edits[at], std::min({replaced, edits[at] + 1, edits[at - 1] + 1}));
    }
    fewest = std::min(fewest, edits.back());
  }
  return fewest;
}

} // namespace

std::string suggestionFor(std::string_view typed, std::span<const std::string_view> names) {
  constexpr size_t kLongest = 200;
  typed = trim(typed).substr(0, kLongest);
  std::pair<size_t, size_t> least(std::min<size_t>(typed.size() / 3, 3), SIZE_MAX);
  std::string_view nearest;
  for (const std::string_view name : names) {
    const std::pair distance(editsToPartOf(typed, name.substr(0, kLongest)), name.size());
    if (typed.empty() || name == typed || distance >= least) continue;
    least = distance;
    nearest = name;
  }
  return nearest.empty() ? "" : concat(" Did you mean \"", shortened(nearest, kLongest), "\"?");
}

} // namespace flamelet
