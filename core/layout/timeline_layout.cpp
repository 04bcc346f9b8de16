#include "layout/timeline_layout.h"

#include "base/sort.h"
#include "layout/row_packer.h"

#include <ranges>

namespace flamelet {
namespace {

void sortByStart(std::span<NodeId> nodes, const Column<NodeId, Interval>& intervals) {
  const auto start = [&](NodeId node) { return std::pair(intervals[node].from, node); };
  sortStably(nodes, {}, start);
}

} // namespace

TimelineLayout::TimelineLayout(const Column<NodeId, NodeId>& parents, Column<NodeId, Interval> times)
    : times_(std::move(times)), row_(parents.size()),
      children_(parents.size(), parentsFirst(parents), [&](NodeId node) { return indexOf(parents[node]); }) {
  const uint32_t rows = packSubtrees(parents);
  for (const NodeId node : parentsFirst(parents)) {
    if (parents[node] != kRoot<NodeId>) row_[node] += row_[parents[node]] + 1;
  }
  rows_ = {rows, parentsFirst(parents), [&](NodeId node) { return row_[node]; }};
  for (uint32_t row = 0; row < rows; ++row) sortByStart(rows_[row], times_);
  placesInRow_.resize(rows);
}

// Sets each node's row relative to the first row below its parent, and returns the number of rows.
uint32_t TimelineLayout::packSubtrees(const Column<NodeId, NodeId>& parents) {
  Column<NodeId, Interval> extents = times_;
  Column<NodeId, uint32_t> rowsBelow(parents.size());
  for (const NodeId node : idRangeDown<NodeId>(0, parents.size())) {
    // An instant needs room too.
    if (extents[node].to == extents[node].from) ++extents[node].to;
    const std::span<NodeId> children = children_[indexOf(node)];
    if (children.empty()) continue;
    sortByStart(children, extents);
    RowPacker packer;
    for (const NodeId child : children) {
      const auto [from, to] = extents[child];
      row_[child] = packer.place(from, to, rowsBelow[child] + 1);
      rowsBelow[node] = std::max(rowsBelow[node], row_[child] + rowsBelow[child] + 1);
      extents[node] = {.from = std::min(extents[node].from, from), .to = std::max(extents[node].to, to)};
    }
    sortByStart(children, times_);
  }
  return rowsBelow[kRoot<NodeId>];
}

std::vector<Box> TimelineLayout::boxesIn(const Viewport& viewport) {
  std::vector<Box> boxes;
  for (uint32_t row = viewport.firstRow; row < std::min(viewport.endRow(), rowCount()); row += viewport.rowStep) {
    std::vector<Place>& places = placesInRow_[row];
    places.reserve(rows_[row].size());
    for (const NodeId node : rows_[row].subspan(places.size())) places.push_back(placeOf(node));
    eachBoxInRow(
        rows_[row], viewport, [&](size_t index) -> const Place& { return places[index]; },
        [&](const Box& box, bool /*isNarrow*/) { boxes.push_back(box); });
  }
  return boxes;
}

Place TimelineLayout::placeOf(NodeId node) {
  if (times_[kRoot<NodeId>].length() == 0) return {.row = row_[node]};
  return {.from = at(times_[node].from), .to = at(times_[node].to), .row = row_[node]};
}

} // namespace flamelet
