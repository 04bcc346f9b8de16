#include "read/firefox/firefox_tables.h"

#include <cmath>

namespace flamelet::firefox {

std::span<const double> Table::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Cells::name);
  return found == columns.end() ? std::span<const double>() : std::span<const double>(found->numbers);
}

std::optional<double> cellAt(std::span<const double> column, size_t row) {
  return row < column.size() && !std::isnan(column[row]) ? std::optional(column[row]) : std::nullopt;
}

std::optional<size_t> indexAt(std::span<const double> column, size_t row) {
  const double index = cellAt(column, row).value_or(-1);
  return index < 0 ? std::nullopt : std::optional(static_cast<size_t>(std::min(index, 4e9)));
}

} // namespace flamelet::firefox
