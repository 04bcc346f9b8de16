#pragma once

#include "view/scene.h"

namespace flamelet {

// The boxes in a viewport, as columns that cross to the shell as typed arrays.
struct Picture {
  PlainVector<double> edges; // from and to, for each box
  PlainVector<uint32_t> rows;
  PlainVector<uint32_t> parentRows; // UINT32_MAX where the parent is on the row before, or no line is drawn to it
  PlainVector<uint32_t> groups;
  PlainVector<uint16_t> marks;
  PlainVector<uint8_t> colors;
  // JSON: captions for the boxes with room for one, the ticks of a time axis, and what is drawn over spans.
  std::string words;
};

Look lookOfBox(Scene& scene, const Box& box, const std::optional<Hits>& hits);

// All but the words.
Picture pictureOf(Scene& scene, Layout& layout, const std::vector<Box>& boxes, const std::optional<Hits>& hits);

} // namespace flamelet
