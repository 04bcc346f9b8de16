#include "view/picture.h"

namespace flamelet {

Look lookOfBox(Scene& scene, const Box& box, const std::optional<Hits>& hits) {
  Look look = scene.lookOf(box.nodes);
  if (hits && scene.showsHit(box, *hits)) look.marks |= Mark::kHit;
  if (box.nodes.size() > 1) look.marks |= Mark::kMerged;
  return look;
}

Picture pictureOf(Scene& scene, Layout& layout, const std::vector<Box>& boxes, const std::optional<Hits>& hits) {
  Picture picture;
  const bool skipsRows = layout.skipsRows();
  for (const Box& box : boxes) {
    const Look look = lookOfBox(scene, box, hits);
    const NodeId parent = skipsRows && box.nodes.size() == 1 ? scene.parents()[box.nodes.front()] : kRoot<NodeId>;
    const uint32_t parentRow = parent == kRoot<NodeId> ? UINT32_MAX : layout.placeOf(parent).row;
    picture.edges.push_back(box.place.from);
    picture.edges.push_back(box.place.to);
    picture.rows.push_back(box.place.row);
    picture.parentRows.push_back(parentRow + 1 == box.place.row ? UINT32_MAX : parentRow);
    picture.groups.push_back(look.group);
    picture.colors.push_back(look.color);
    picture.marks.push_back(look.marks);
  }
  return picture;
}

} // namespace flamelet
