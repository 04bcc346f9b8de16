#pragma once

#include "base/fields.h"
#include "base/ids.h"
#include "base/sort.h"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace flamelet {

// Along x, the whole picture runs from 0 to 1. Row 0 is at the root's end.
struct Place {
  double from = 0;
  double to = 1;
  uint32_t row = 0;

  JSON_FIELDS(Place, from, to, row)
};

struct Viewport {
  double from = 0;
  double to = 1;
  double pixels = 1000;
  uint32_t firstRow = 0;
  uint32_t rows = UINT32_MAX / 2;
  uint32_t rowStep = 1; // a minimap has room for only every so many rows

  JSON_FIELDS(Viewport, from, to, pixels, firstRow, rows, rowStep)

  double pixelWidth() const { return (to - from) / pixels; }
  bool isNarrow(const Place& place) const { return place.to - place.from < pixelWidth(); }
  // A box of narrow nodes is kept short, so that a hit or an error in one is shown near where it is.
  bool hasRoomToMerge(const Place& box) const { return box.to - box.from < 6 * pixelWidth(); }
  uint32_t endRow() const { return firstRow + rows; }
};

// One node, or a run of neighbours that are each under a pixel wide, drawn as one.
struct Box {
  Place place;
  std::span<const NodeId> nodes; // valid as long as the layout
  bool hidesDescendants = false;
};

// Positions a tree's nodes. It is asked only for the boxes in a viewport, so the cost depends on the screen's size.
class Layout {
public:
  virtual ~Layout() = default;

  virtual uint32_t rowCount() const = 0;
  virtual std::vector<Box> boxesIn(const Viewport& viewport) = 0;
  virtual Place placeOf(NodeId node) = 0;
  // Whether a node may be more than one row from its parent.
  virtual bool skipsRows() const { return false; }
  virtual std::span<const NodeId> childrenOf(NodeId node) = 0; // in the order of their left edges
  // The deepest node that spans all of a range. Where threads or parallel spans share the range, it is their parent.
  virtual NodeId deepestCovering(double from, double to);
};

// The box that is drawn at this point, or within a pixel of it.
std::optional<Box> hitTest(Layout& layout, Viewport viewport, double x, uint32_t row);

// Visits the boxes for nodes that lie on one row, in order and not overlapping, and says which are of narrow
// nodes. The work is a binary search for each pixel at most, however many nodes there are.
void eachBoxInRow(std::span<const NodeId> nodes, const Viewport& viewport, const std::invocable<size_t> auto& placeAt,
                  const std::invocable<Box, bool> auto& visit) {
  const double pixel = viewport.pixelWidth();
  size_t next = endOfRun(0, nodes.size(), [&](size_t index) { return placeAt(index).to < viewport.from; });
  while (next != nodes.size() && placeAt(next).from <= viewport.to) {
    const size_t first = next++;
    Place place = placeAt(first);
    const bool mayMerge = viewport.isNarrow(place);
    // Of the nodes that start within a pixel, only the last can be wide.
    while (mayMerge && next != nodes.size() && viewport.hasRoomToMerge(place)) {
      size_t end = endOfRun(next, nodes.size(), [&](size_t index) { return placeAt(index).from < place.to + pixel; });
      if (end != next && !viewport.isNarrow(placeAt(end - 1))) --end;
      if (end == next) break;
      next = end;
      place.to = placeAt(end - 1).to;
    }
    visit(Box{.place = place, .nodes = nodes.subspan(first, next - first)}, mayMerge);
  }
}

} // namespace flamelet
