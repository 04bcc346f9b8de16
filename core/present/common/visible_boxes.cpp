#include "present/common/visible_boxes.h"

namespace flamelet {

BoxStyle styleOfBox(GraphSource& source, const Box& box, const std::optional<Hits>& hits) {
  BoxStyle style = source.styleOf(box.nodes);
  if (hits && source.showsHit(box, *hits)) style.marks |= Mark::kHit;
  if (box.nodes.size() > 1) style.marks |= Mark::kMerged;
  return style;
}

VisibleBoxes visibleBoxesOf(GraphSource& source, Layout& layout, const std::vector<Box>& boxes,
                            const std::optional<Hits>& hits) {
  VisibleBoxes picture;
  const bool skipsRows = layout.skipsRows();
  for (const Box& box : boxes) {
    const BoxStyle style = styleOfBox(source, box, hits);
    const NodeId parent = skipsRows && box.nodes.size() == 1 ? source.parentOf(box.nodes.front()) : kRoot<NodeId>;
    const uint32_t parentRow = parent == kRoot<NodeId> ? UINT32_MAX : layout.placeOf(parent).row;
    picture.edges.push_back(box.place.from);
    picture.edges.push_back(box.place.to);
    picture.rows.push_back(box.place.row);
    picture.parentRows.push_back(parentRow + 1 == box.place.row ? UINT32_MAX : parentRow);
    picture.groups.push_back(style.group);
    picture.colors.push_back(style.color);
    picture.marks.push_back(style.marks);
  }
  return picture;
}

} // namespace flamelet
