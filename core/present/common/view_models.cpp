#include "present/common/view_models.h"

#include "text/quantities.h"

#include <algorithm>

namespace flamelet {

Figure figureOf(double value, std::string_view unit, double whole) {
  Figure figure{.text = quantityText(value, unit), .exact = fullQuantityText(value, unit), .value = value};
  if (whole > 0) {
    figure.fraction = value / whole;
    figure.share = percentText(figure.fraction);
  }
  return figure;
}

Sort TablePage::sortAs(const Sort& wanted, size_t defaultColumn) {
  const bool isKnown = std::ranges::contains(columns, wanted.column, &Heading::id);
  sortedBy = isKnown ? wanted.column : columns[defaultColumn].id;
  isDescending = !isKnown || wanted.descending;
  return {.column = sortedBy, .descending = isDescending};
}

} // namespace flamelet
