#include "present/profile/siblings.h"

#include "base/text.h"
#include "text/quantities.h"

#include <vector>

namespace flamelet {
namespace {

std::string_view folderOf(std::string_view path) { return path.substr(0, path.size() - baseName(path).size()); }

// How much of two paths is the same from the start, without cutting a number in two.
size_t commonStartOf(std::string_view one, std::string_view other) {
  size_t size = std::ranges::mismatch(one, other).in1 - one.begin();
  const auto isInNumber = [&](std::string_view text) { return size < text.size() && isDigit(text[size]); };
  while (size > 0 && isDigit(one[size - 1]) && (isInNumber(one) || isInNumber(other))) --size;
  return size;
}

// True if two paths are the same but for one number, or for a letter after a separator.
bool areOfOneSeries(std::string_view one, std::string_view other) {
  const size_t start = commonStartOf(one, other);
  const bool isAfterSeparator = start > 0 && std::string_view("-_.").contains(one[start - 1]);
  const auto restOf = [&](std::string_view text) {
    const size_t end = std::min(text.find_first_not_of("0123456789", start), text.size());
    return text.substr(end == start && isAfterSeparator && end < text.size() ? end + 1 : end);
  };
  return restOf(one) == restOf(other);
}

// A stray is like the other side's first file, and less like some file of its own side.
std::vector<std::string> straysIn(std::span<const std::string> side, std::string_view other) {
  const std::string& farthest =
      *std::ranges::min_element(side, {}, [&](const std::string& file) { return commonStartOf(file, other); });
  std::vector<std::string> strays;
  for (const std::string& file : side) {
    const bool isByFolder = folderOf(file) == folderOf(other) && folderOf(farthest) != folderOf(other);
    const bool isByName = areOfOneSeries(file, other) && commonStartOf(file, other) > commonStartOf(farthest, other);
    if (isByName || isByFolder) strays.push_back(file);
  }
  return strays;
}

} // namespace

std::optional<std::string> strayFileWarning(std::span<const std::string> base, std::span<const std::string> next) {
  if (base.empty() || next.empty()) return std::nullopt;
  std::vector<std::string> strays = straysIn(next, base.front());
  const bool areNew = !strays.empty();
  if (!areNew) strays = straysIn(base, next.back());
  if (strays.empty()) return std::nullopt;
  return concat(listText(strays), strays.size() == 1 ? " is" : " are", areNew ? " on the new side" : " in the base",
                ", but named like ", areNew ? "the base's " : "the new side's ", areNew ? base.front() : next.back(),
                '.', areNew ? " Each file of the base needs a --base of its own, or put them in a folder." : "");
}

} // namespace flamelet
