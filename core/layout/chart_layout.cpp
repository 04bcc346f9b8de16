#include "layout/chart_layout.h"

namespace flamelet {

ChartLayout::ChartLayout(const CallRuns* runs) : runs_(runs) {
  for (const CallRuns::Lane& lane : runs->lanes()) firstRows_.push_back(firstRows_.back() + lane.levels);
}

double ChartLayout::at(int64_t time) const { return runs_->whole().shareAt(time); }

Place ChartLayout::placeOf(Run run, uint32_t row) const {
  if (runs_->whole().length() == 0) return {.row = row};
  const Interval time = runs_->timeOf(run);
  return {.from = at(time.from), .to = at(time.to), .row = row};
}

Place ChartLayout::placeOf(NodeId node) {
  if (node == kRoot<NodeId>) return {};
  const Run run = runs_->runOf(node);
  return placeOf(run, firstRows_[&runs_->laneOf(run.first) - runs_->lanes().data()] + run.level);
}

std::vector<Box> ChartLayout::boxesIn(const Viewport& viewport) {
  nodesOfBoxes_.clear();
  std::vector<Box> boxes;
  for (uint32_t row = viewport.firstRow; row < std::min(viewport.endRow(), rowCount()); row += viewport.rowStep) {
    const size_t index = std::ranges::upper_bound(firstRows_, row) - firstRows_.begin() - 1;
    const CallRuns::Lane& lane = runs_->lanes()[index];
    const Run whole{.first = lane.first};
    if (row == firstRows_[index]) {
      addBox(placeOf(whole, row), whole, whole, boxes);
    } else {
      addBoxes(lane, row - firstRows_[index], row, viewport, boxes);
    }
  }
  return boxes;
}

void ChartLayout::addBox(Place place, Run first, Run last, std::vector<Box>& boxes) {
  nodesOfBoxes_.push_back({runs_->nodeOf(first), runs_->nodeOf(last)});
  boxes.push_back({.place = place, .nodes = std::span(nodesOfBoxes_.back()).first(first == last ? 1 : 2)});
}

// Merges narrow runs by the rule of eachBoxInRow, but without a list of the row's runs.
void ChartLayout::addBoxes(const CallRuns::Lane& lane, uint32_t level, uint32_t row, const Viewport& viewport,
                           std::vector<Box>& boxes) {
  size_t step = endOfRun(lane.first, lane.end, [&](size_t one) { return at(runs_->timeAt(one).to) < viewport.from; });
  while ((step = runs_->nextWithLevel(step, lane.end, level)) != lane.end) {
    const Run first = runs_->runAround(step, level);
    Run last = first;
    Place place = placeOf(first, row);
    if (place.from > viewport.to) return;
    for (const bool mayMerge = viewport.isNarrow(place); mayMerge && viewport.hasRoomToMerge(place);) {
      const double reach = place.to + viewport.pixelWidth();
      step = endOfRun(step, lane.end, [&](size_t one) { return at(runs_->timeAt(one).from) < reach; });
      Run next = runs_->lastBefore(step, level);
      if (next == last) break;
      Place ofNext = placeOf(next, row);
      if (!viewport.isNarrow(ofNext)) ofNext = placeOf(next = runs_->lastBefore(next.first, level), row);
      if (std::exchange(last, next) == next) break;
      place.to = ofNext.to;
    }
    addBox(place, first, last, boxes);
    step = runs_->endOf(last);
  }
}

std::span<const NodeId> ChartLayout::childrenOf(NodeId node) {
  children_.clear();
  const bool isRoot = node == kRoot<NodeId>;
  Run child = isRoot ? Run{} : runs_->runOf(node);
  const size_t end = isRoot ? runs_->stepCount() : runs_->endOf(child);
  child.level += isRoot ? 0 : 1;
  for (; (child.first = runs_->nextWithLevel(child.first, end, child.level)) != end; child.first = runs_->endOf(child))
    children_.push_back(runs_->nodeOf(child));
  return children_;
}

NodeId ChartLayout::deepestCovering(double from, double to) {
  if (runs_->lanes().size() != 1) return kRoot<NodeId>;
  const size_t begun =
      endOfRun(0, runs_->stepCount(), [&](size_t step) { return at(runs_->timeAt(step).from) <= from; });
  if (begun == 0) return runs_->nodeOf({});
  const auto around = [&](size_t level) { return runs_->runAround(begun - 1, static_cast<uint32_t>(level)); };
  const auto covers = [&](size_t level) { return placeOf(around(level), 0).to >= to; };
  return runs_->nodeOf(around(endOfRun(1, runs_->levelsAt(begun - 1), covers) - 1));
}

} // namespace flamelet
