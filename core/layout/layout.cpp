#include "layout/layout.h"

namespace flamelet {

std::optional<Box> hitTest(Layout& layout, Viewport viewport, double x, uint32_t row) {
  viewport.firstRow = row;
  viewport.rows = 1;
  std::optional<Box> nearest;
  double least = viewport.pixelWidth();
  for (const Box& box : layout.boxesIn(viewport)) {
    const double distance = std::max(box.place.from - x, x - box.place.to);
    if (distance > least) continue;
    least = distance;
    nearest = box;
  }
  return nearest;
}

} // namespace flamelet
