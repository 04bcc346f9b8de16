#include "base/units.h"

#include "base/text.h"

#include <algorithm>

namespace flamelet {

UnitScale scaleOf(std::string_view unit) {
  std::string name = lowerCased(unit);
  if (name.size() > 2 && name.ends_with('s')) name.pop_back();
  const auto time = [](double factor) { return UnitScale{.dimension = Dimension::Time, .factor = factor}; };
  const auto size = [](double factor) { return UnitScale{.dimension = Dimension::Size, .factor = factor}; };
  if (isOneOf(name, {"nanosecond", "ns", "nano"})) return time(1);
  if (isOneOf(name, {"microsecond", "us", "micro"})) return time(1e3);
  if (isOneOf(name, {"millisecond", "ms", "milli"})) return time(1e6);
  if (isOneOf(name, {"second", "s", "sec"})) return time(1e9);
  if (isOneOf(name, {"byte", "b"})) return size(1);
  if (isOneOf(name, {"kilobyte", "kb", "kib"})) return size(1024);
  if (isOneOf(name, {"megabyte", "mb", "mib"})) return size(1024.0 * 1024);
  return {};
}

std::optional<double> conversionFactor(std::string_view from, std::string_view to) {
  if (from == to) return 1;
  const UnitScale source = scaleOf(from);
  const UnitScale target = scaleOf(to);
  if (source.dimension == Dimension::Other || source.dimension != target.dimension) return std::nullopt;
  return source.factor / target.factor;
}

} // namespace flamelet
