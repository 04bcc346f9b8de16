#pragma once

#include "present/common/view_models.h"

#include <span>

namespace flamelet {

// A row's value in the column that is sorted by, or its name.
struct SortKey {
  double number = 0;
  std::string_view name;
};

// The keys' indices in sorted order. The sort is stable.
std::vector<uint32_t> orderOf(std::span<const SortKey> keys, const Sort& sort);

// Computes each row's key once.
template <class Row> void sortRows(std::vector<Row>& rows, const Sort& sort, const std::invocable<Row> auto& keyOf) {
  std::vector<SortKey> keys;
  keys.reserve(rows.size());
  for (const Row& row : rows) keys.push_back(keyOf(row));
  std::vector<Row> sorted;
  sorted.reserve(rows.size());
  for (const uint32_t place : orderOf(keys, sort)) sorted.push_back(std::move(rows[place]));
  rows = std::move(sorted);
}

} // namespace flamelet
