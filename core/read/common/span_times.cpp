#include "read/common/span_times.h"

#include "base/numbers.h"
#include "base/text.h"
#include "model/traces.h"

#include <array>
#include <chrono>

namespace flamelet {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";

// Multiplies the decimal by 10^shift, and drops the fraction.
std::optional<int64_t> shiftedWhole(std::string_view decimal, int64_t shift) {
  const std::string_view whole = decimal.substr(0, decimal.find('.'));
  const std::string_view fraction = decimal.substr(std::min(whole.size() + 1, decimal.size()));
  if (whole.empty() || !std::ranges::all_of(whole, isDigit) || !std::ranges::all_of(fraction, isDigit))
    return std::nullopt;
  int64_t value = 0;
  for (size_t place = 0; std::cmp_less(place, std::ssize(whole) + shift); ++place) {
    int digit = 0;
    if (place < whole.size()) {
      digit = whole[place] - '0';
    } else if (place - whole.size() < fraction.size()) {
      digit = fraction[place - whole.size()] - '0';
    }
    if (value >= INT64_MAX / 10 && value > (INT64_MAX - digit) / 10) return std::nullopt;
    value = (value * 10) + digit;
  }
  return value;
}

// In the shape, `0` stands for any digit and `?` for any byte.
bool startsInShape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text.substr(0, shape.size()), shape, [](char byte, char wanted) {
    return wanted == '0' ? isDigit(byte) : wanted == '?' || byte == wanted;
  });
}

int numberAt(std::string_view text, size_t offset, size_t digits = 2) {
  return static_cast<int>(parseUnsigned(text.substr(offset, digits)).value_or(0));
}

std::optional<int> minutesEastOfUtc(std::string_view zone) {
  if (isOneOf(zone, {"", "Z", "z"})) return 0;
  const std::string_view shape = zone.contains(':') ? "?00:00" : "?0000";
  if (zone.size() != shape.size() || !startsInShape(zone, shape) || !startsWithAny(zone, {"+", "-"}))
    return std::nullopt;
  return (zone.front() == '-' ? -1 : 1) * ((numberAt(zone, 1) * 60) + numberAt(zone, zone.size() - 2));
}

} // namespace

std::optional<int64_t> parseNanoseconds(std::string_view text, TimeUnit unit) {
  auto shift = static_cast<int64_t>(unit);
  // Fast path: a whole number that is sure to fit.
  constexpr std::array<uint64_t, 3> kFactors = {1, 1'000, 1'000'000};
  constexpr std::array<uint64_t, 3> kLargest = {INT64_MAX, INT64_MAX / 1'000, INT64_MAX / 1'000'000};
  if (const std::optional<uint64_t> whole = parseUnsigned(text); whole && *whole <= kLargest[shift / 3])
    return static_cast<int64_t>(*whole * kFactors[shift / 3]);
  const size_t mark = std::min(text.find('e'), text.find('E'));
  if (mark != std::string_view::npos) {
    std::string_view digits = text.substr(mark + 1);
    const int64_t sign = digits.starts_with('-') ? -1 : 1;
    if (startsWithAny(digits, {"+", "-"})) digits.remove_prefix(1);
    const std::optional<uint64_t> exponent = parseUnsigned(digits);
    if (!exponent || *exponent > 400) return std::nullopt;
    shift += sign * static_cast<int64_t>(*exponent);
  }
  return shiftedWhole(text.substr(0, mark), shift);
}

std::optional<int64_t> parseIsoTime(std::string_view text) {
  constexpr std::string_view kShape = "0000-00-00?00:00:00";
  constexpr size_t kSecondsAt = kShape.size() - 2;
  if (!startsInShape(text, kShape)) return std::nullopt;
  const bool hasFraction = text.substr(kShape.size()).starts_with('.');
  const size_t zoneAt =
      hasFraction ? std::min(text.find_first_not_of(kDecimalDigits, kShape.size() + 1), text.size()) : kShape.size();
  const std::optional<int> zone = minutesEastOfUtc(text.substr(zoneAt));
  const std::optional<int64_t> secondsNs = shiftedWhole(text.substr(kSecondsAt, zoneAt - kSecondsAt), 9);
  const int year = numberAt(text, 0, 4);
  const std::chrono::year_month_day date = std::chrono::year(year) / numberAt(text, 5) / numberAt(text, 8);
  const int hour = numberAt(text, 11);
  const int minute = numberAt(text, 14);
  constexpr int kLastYearThatFits = 2261;
  if (!zone || !secondsNs || !date.ok() || year < 1970 || year > kLastYearThatFits) return std::nullopt;
  if (hour > 23 || minute > 59 || numberAt(text, kSecondsAt) > 60) return std::nullopt;
  const int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  const int64_t minutes = (((days * 24) + hour) * 60) + minute - *zone;
  return minutes < 0 ? std::nullopt : std::optional((minutes * 60'000'000'000) + *secondsNs);
}

int64_t endAfter(int64_t startNs, std::optional<int64_t> durationNs) {
  return durationNs && *durationNs <= INT64_MAX - startNs ? startNs + *durationNs : kNoTime;
}

} // namespace flamelet
