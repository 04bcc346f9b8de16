#pragma once

#include "query/totals.h"

namespace flamelet {

struct LabelRange {
  double from = 0; // included
  double to = 0;   // not included
  double total = 0;
};

// The unit of a key whose values are quantities, too many to list: numbers with a unit, or many that are spread
// widely. Ids, such as those of threads, are numbers but not quantities.
std::optional<std::string_view> quantityUnitOf(const Profile& profile, const LabelTotals& label);

// The numeric values in ranges that grow fourfold, in order.
std::vector<LabelRange> rangesOf(const LabelTotals& label);

} // namespace flamelet
