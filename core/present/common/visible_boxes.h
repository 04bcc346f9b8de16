#pragma once

#include "present/common/graph_source.h"

namespace flamelet {

// The boxes in a viewport, as columns that cross to the shell as typed arrays.
struct VisibleBoxes {
  PlainVector<double> edges; // from and to, for each box
  PlainVector<uint32_t> rows;
  PlainVector<uint32_t> parentRows; // UINT32_MAX where the parent is on the row before, or no line is drawn to it
  PlainVector<uint32_t> groups;
  PlainVector<uint16_t> marks;
  PlainVector<uint8_t> colors;
  Annotations annotations;
};

BoxStyle styleOfBox(GraphSource& source, const Box& box, const std::optional<Hits>& hits);

// Leaves the annotations empty.
VisibleBoxes visibleBoxesOf(GraphSource& source, Layout& layout, const std::vector<Box>& boxes,
                            const std::optional<Hits>& hits);

} // namespace flamelet
