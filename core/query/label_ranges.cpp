#include "query/label_ranges.h"

#include "base/numbers.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace flamelet {

std::optional<std::string_view> quantityUnitOf(const Profile& profile, const LabelTotals& label) {
  constexpr size_t kMostListed = 8;
  if (label.values.size() <= kMostListed || label.key.ends_with("id") || label.key.ends_with("Id")) return std::nullopt;
  std::string_view unit;
  for (const Label& one : profile.labels) {
    if (profile.strings[one.key] != label.key) continue;
    if (!one.isNumber) return std::nullopt;
    unit = profile.strings[one.unit];
  }
  return !unit.empty() || rangesOf(label).size() > 2 ? std::optional(unit) : std::nullopt;
}

std::vector<LabelRange> rangesOf(const LabelTotals& label) {
  std::map<double, LabelRange> ranges;
  for (const auto& [value, total] : label.values) {
    const std::optional<double> number = parseDecimal(value);
    if (!number) continue;
    // Numeric labels are integers, so 0 has its own range, and negative ranges mirror the positive ones.
    const double size = *number == 0 ? 0 : std::ldexp(1, std::ilogb(*number) / 2 * 2);
    const LabelRange range = *number < 0 ? LabelRange{.from = 1 - (4 * size), .to = 1 - size}
                                         : LabelRange{.from = size, .to = std::max(4 * size, 1.0)};
    ranges.try_emplace(range.from, range).first->second.total += total;
  }
  std::vector<LabelRange> ordered;
  ordered.reserve(ranges.size());
  for (const auto& [from, range] : ranges) ordered.push_back(range);
  return ordered;
}

} // namespace flamelet
