#pragma once

#include "query/totals.h"

namespace flamelet {

struct LabelRange {
  double from = 0; // included
  double to = 0;   // not included
  double total = 0;
};

// If a label's values should be shown as ranges, returns their unit. That holds for numbers with a unit, and for many
// widely spread numbers, but not for ids such as a thread's.
std::optional<std::string_view> quantityUnitOf(const Profile& profile, const LabelTotals& label);

// The numeric values in ranges that grow fourfold, in order.
std::vector<LabelRange> rangesOf(const LabelTotals& label);

} // namespace flamelet
