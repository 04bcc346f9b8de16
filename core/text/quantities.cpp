#include "text/quantities.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/units.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <span>

namespace flamelet {
namespace {

struct Step {
  double size;
  std::string_view suffix;
};

constexpr double kKibi = 1024;
constexpr std::array kSeconds = {Step{1, " ns"}, Step{1e3, " µs"}, Step{1e6, " ms"}, Step{1e9, " s"}};
constexpr std::array kLongTimes = {Step{60e9, " min"}, Step{3600e9, " h"}, Step{86400e9, " d"}};
constexpr std::array kSizes = {Step{1, " B"}, Step{kKibi, " KiB"}, Step{kKibi * kKibi, " MiB"},
                               Step{kKibi * kKibi * kKibi, " GiB"}, Step{kKibi * kKibi * kKibi * kKibi, " TiB"}};
constexpr std::array kCounts = {Step{1e6, "M"}, Step{1e9, "G"}, Step{1e12, "T"}, Step{1e15, "P"}};

// Picks the largest unit in which the value, rounded to three digits, is at least 1.
const Step& stepFor(double value, std::span<const Step> steps) {
  const auto beyond =
      std::ranges::find_if(steps, [&](const Step& step) { return std::abs(value) < step.size * 0.9995; });
  return beyond == steps.begin() ? *beyond : *(beyond - 1);
}

std::string withCommas(std::string number) {
  const size_t first = number.starts_with('-') ? 1 : 0;
  for (size_t at = std::min(number.find_first_of(".e"), number.size()); at > first + 3; at -= 3)
    number.insert(at - 3, ",");
  return number;
}

std::string withDecimals(double value, int decimals) {
  std::string text = fixedText(value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return withCommas(text);
}

std::string threeDigits(double value) {
  if (value == 0 || !std::isfinite(value)) return exactText(value);
  return withDecimals(value, std::clamp(2 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 20));
}

std::string inSteps(double value, std::span<const Step> steps) {
  const Step& step = stepFor(value, steps);
  return concat(threeDigits(value / step.size), step.suffix);
}

std::string unitSuffix(std::string_view unit) {
  return isOneOf(unit, {"", "count", "samples"}) ? "" : concat(' ', unit);
}

} // namespace

std::string quantityText(double value, std::string_view unit) {
  if (value == 0) return "0";
  const UnitScale scale = scaleOf(unit);
  const double scaled = value * scale.factor;
  switch (scale.dimension) {
  case Dimension::Time: return std::abs(scaled) < 300e9 ? inSteps(scaled, kSeconds) : inSteps(scaled, kLongTimes);
  case Dimension::Size: return inSteps(scaled, kSizes);
  case Dimension::Other: break;
  }
  return (std::abs(value) < 1e7 ? threeDigits(value) : inSteps(value, kCounts)) + unitSuffix(unit);
}

std::string fullQuantityText(double value, std::string_view unit) {
  // Six decimals hide the floating-point error in a sum of fractions.
  return (value == std::trunc(value) ? withCommas(exactText(value)) : withDecimals(value, 6)) + unitSuffix(unit);
}

std::string durationText(int64_t nanoseconds) { return quantityText(static_cast<double>(nanoseconds), "ns"); }

std::string percentText(double fraction) {
  const double percent = std::abs(fraction) * 100;
  if (percent == 0) return "0%";
  if (percent < 0.01) return fraction < 0 ? ">-0.01%" : "<0.01%";
  if (fraction > 0.999 && fraction < 1 - 1e-12) return ">99.9%";
  if (std::abs(percent - 100) < 1e-9) return fraction < 0 ? "-100%" : "100%";
  return fixedText(fraction * 100, percent < 1 ? 2 : 1) + '%';
}

std::string countText(uint64_t count, std::string_view noun) {
  return concat(withCommas(std::to_string(count)), ' ', noun, count == 1 ? "" : "s");
}

std::string listText(std::span<const std::string> items) {
  constexpr size_t kMostItems = 20;
  std::string text;
  for (const std::string& item : items.first(std::min(items.size(), kMostItems)))
    text += concat(text.empty() ? "" : ", ", item);
  return items.size() > kMostItems ? concat(text, " and ", items.size() - kMostItems, " more") : text;
}

std::string utcText(int64_t nanosecondsSince1970) {
  using namespace std::chrono;
  const sys_time<nanoseconds> time{nanoseconds(nanosecondsSince1970)};
  const year_month_day date(floor<days>(time));
  const hh_mm_ss clock(floor<seconds>(time - floor<days>(time)));
  const auto padded = [](auto number) { return concat(number < 10 ? "0" : "", number); };
  return concat(static_cast<int>(date.year()), '-', padded(static_cast<unsigned>(date.month())), '-',
                padded(static_cast<unsigned>(date.day())), ' ', padded(clock.hours().count()), ':',
                padded(clock.minutes().count()), ':', padded(clock.seconds().count()), " UTC");
}

std::string preciseUtcText(int64_t nanosecondsSince1970) {
  std::string text = utcText(nanosecondsSince1970);
  return text.insert(text.rfind(' '), '.' + std::to_string(1000 + (nanosecondsSince1970 / 1'000'000 % 1000)).substr(1));
}

double roundStep(double least) {
  const double decade = std::pow(10, std::floor(std::log10(std::max(least, 1.0))));
  double step = 10 * decade;
  for (const double multiple : {5, 2, 1}) step = multiple * decade >= least ? multiple * decade : step;
  return step;
}

std::vector<Tick> timeTicks(double fromNs, double toNs, double most) {
  const double spacing = roundStep((toNs - fromNs) / std::max(most, 1.0));
  const Step& unit = stepFor(toNs, kSeconds);
  std::vector<Tick> ticks;
  for (auto index = static_cast<int64_t>(std::ceil(fromNs / spacing)); static_cast<double>(index) * spacing <= toNs;
       ++index) {
    const double time = static_cast<double>(index) * spacing;
    ticks.push_back(
        {.nanoseconds = time, .label = index == 0 ? "0" : concat(withDecimals(time / unit.size, 9), unit.suffix)});
  }
  return ticks;
}

} // namespace flamelet
