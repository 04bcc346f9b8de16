#include "present/profile/flame_chart.h"

#include "base/numbers.h"
#include "base/text.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

AxisPart stretchShown(const Query& query, const TimeAxis& axis) {
  const TimeRange range = commonRange(query.range, query.comparison ? query.comparison->next.range : std::nullopt);
  const AxisPart shown = axis.of(range).within(axis.whole());
  return shown.length() > 0 ? shown : AxisPart{.to = 1};
}

} // namespace

FlameChart::FlameChart(ProfilePresenter* presenter)
    : presenter_(presenter), flame_(presenter, {}), axis_(*presenter->result().profile, presenter->result().query.unit),
      shown_(stretchShown(presenter->result().query, axis_)), runs_(callRunsOf(presenter->result(), axis_, shown_)),
      layout_(runs_.parent, runs_.time), overview_(flame_.overview()) {
  overview_.whole = presenter->whole();
  if (axis_.isTime()) overview_.axis = runs_.time[kRoot<NodeId>];
  if (runs_.parent.size() == 1 && overview_.notice.empty()) overview_.notice = "There is nothing on the new side.";
}

void FlameChart::describe(PaneInfo& info) const {
  const Place& window = info.zoom;
  const auto at = [&](double share) { return std::round(shown_.from + (share * shown_.length())); };
  const TimeRange range = axis_.rangeOf({.from = at(window.from), .to = at(window.to)});
  if (window.to - window.from < 1 && range.from < range.to) info.zoomedRange = range;
}

// Pauses under a pixel are left out, and the search advances by a pixel at least.
void FlameChart::annotate(const std::vector<Box>& boxes, const Viewport& viewport, Annotations& notes) {
  std::vector<Place> places;
  for (const Box& box : boxes) {
    const auto lane = runs_.pauses.find(box.nodes.front());
    if (lane == runs_.pauses.end()) continue;
    const std::vector<Interval>& pauses = lane->second;
    auto next = pauses.begin();
    for (double x = viewport.from; x < viewport.to; ++next) {
      next = std::partition_point(next, pauses.end(), [&](Interval pause) { return layout_.at(pause.to) <= x; });
      if (next == pauses.end()) break;
      const Place place{.from = layout_.at(next->from), .to = layout_.at(next->to), .row = box.place.row};
      if (place.to - place.from >= viewport.pixelWidth()) places.push_back(place);
      x = place.to + viewport.pixelWidth();
    }
  }
  if (!places.empty()) notes.pauses = std::move(places);
}

// The longest run of the flame graph's hottest frame.
NodeId FlameChart::hottest() {
  const NodeId call = flame_.hottest();
  return std::ranges::max(runs_.parent.ids(), {},
                          [&](NodeId node) { return runs_.call[node] == call ? std::abs(runs_.self[node]) : 0; });
}

Path FlameChart::pathOf(NodeId node) const {
  if (node == kRoot<NodeId>) return {};
  Path path = presenter_->pathOf(groupsDownTo(presenter_->result().tree, runs_.call[node]));
  path.insert(path.begin(), concat('#', indexOf(runs_.firstSample[node])));
  return path;
}

NodeId FlameChart::nodeAt(const Path& path) {
  if (path.empty()) return kRoot<NodeId>;
  const uint64_t sample =
      path.front().starts_with('#') ? parseUnsigned(path.front().substr(1)).value_or(UINT64_MAX) : UINT64_MAX;
  if (sample >= runs_.ofSample.size() || runs_.ofSample[idAt<SampleId>(sample)] == kNone<NodeId>) return kNone<NodeId>;
  std::vector<NodeId> upwards;
  for (NodeId at = runs_.ofSample[idAt<SampleId>(sample)]; at != kRoot<NodeId>; at = runs_.parent[at])
    upwards.push_back(at);
  if (path.size() > upwards.size()) return kNone<NodeId>;
  for (size_t depth = 1; depth < path.size(); ++depth) {
    if (presenter_->nameOf(groupOf(upwards[upwards.size() - 1 - depth])) != path[depth]) return kNone<NodeId>;
  }
  return upwards[upwards.size() - path.size()];
}

std::string FlameChart::laneNameOf(NodeId node) const {
  if (node == kRoot<NodeId>) return "";
  return runs_.lanes.names[runs_.lanes.ofSample[runs_.firstSample[node]]];
}

bool FlameChart::spansPause(NodeId node) const {
  NodeId lane = node;
  while (runs_.parent[lane] != kRoot<NodeId>) lane = runs_.parent[lane];
  const auto pauses = runs_.pauses.find(lane);
  if (lane == node || pauses == runs_.pauses.end()) return false;
  const auto next = std::ranges::upper_bound(pauses->second, runs_.time[node].from, {}, &Interval::from);
  return next != pauses->second.end() && next->to < runs_.time[node].to;
}

// Narrow runs are most of a chart, so a box of several takes the colour of its first.
BoxStyle FlameChart::styleOf(std::span<const NodeId> nodes) {
  const NodeId call = runs_.call[nodes.front()];
  const BoxStyle style = flame_.styleOf({&call, 1});
  return nodes.size() == 1 ? style : BoxStyle{.color = style.color};
}

Caption FlameChart::captionOf(NodeId node) const {
  std::string note = presenter_->text(runs_.total[node]);
  if (spansPause(node)) note += " in " + durationText(runs_.time[node].length());
  std::string lane = groupOf(node) == GroupId::Empty ? laneNameOf(node) : "";
  if (std::ranges::contains(runs_.gcLanes, node)) lane = concat("garbage collection", lane.empty() ? "" : " on ", lane);
  if (!lane.empty()) return {.name = lane, .briefName = lane, .note = note};
  return {.name = std::string(presenter_->nameOf(groupOf(node))),
          .briefName = presenter_->briefOf(groupOf(node)),
          .note = note};
}

Card FlameChart::cardOf(NodeId node, CardDetail detail) {
  const GroupId group = groupOf(node);
  Card card{.title = captionOf(node).name,
            .subtitle = std::string(presenter_->fileOf(group)),
            .color = styleOf({&node, 1}).color,
            .measures = {{.label = "Total", .figure = presenter_->figure(runs_.total[node])}}};
  if (group == GroupId::Empty) return card;
  card.measures.push_back({.label = "Self", .figure = presenter_->figure(runs_.self[node])});
  if (const FunctionRow* const function = detail == CardDetail::Full ? presenter_->rowOf(group) : nullptr)
    presenter_->addMeasures(card, *function, ", all calls");
  Section place{.title = "This run"};
  if (const std::string lane = laneNameOf(node); !lane.empty()) place.entries.push_back({.label = "On", .text = lane});
  if (axis_.isTime()) {
    place.entries.push_back({.label = "Starts at", .text = durationText(runs_.time[node].from)});
    place.entries.push_back({.label = "Lasts", .text = durationText(runs_.time[node].length())});
  }
  if (!place.entries.empty()) card.sections.push_back(std::move(place));
  return card;
}

Card FlameChart::cardOfMerged(std::span<const NodeId> nodes) const {
  double total = 0;
  for (const NodeId node : nodes) total += runs_.total[node];
  return {.title = countText(nodes.size(), "narrow frame"),
          .measures = {{.label = "Total", .figure = presenter_->figure(total)}}};
}

std::optional<Hits> FlameChart::search(const Search& search) {
  const std::optional<Hits> inFlame = flame_.search(search);
  if (!inFlame) return std::nullopt;
  Column<NodeId, uint8_t> isHit;
  for (const NodeId call : runs_.call) isHit.add(inFlame->isHit[call]);
  Hits hits = hitsOf(runs_.parent, std::move(isHit));
  hits.elsewhere = inFlame->elsewhere;
  Column<NodeId, uint8_t> isCovered = hits.isHit;
  for (const NodeId node : parentsFirst(runs_.parent)) {
    isCovered[node] |= isCovered[runs_.parent[node]];
    if (isCovered[node] != 0) hits.covered += std::abs(runs_.self[node]);
  }
  return hits;
}

// In a comparison the chart has only the new side.
std::string FlameChart::shareOf(const Hits& hits) const {
  const std::string share = GraphSource::shareOf(hits);
  return presenter_->diff() && !share.empty() ? "new " + share : share;
}

TablePage FlameChart::table(const TableQuery& query) {
  TableQuery ofFlame = query;
  if (query.selectedNode != kNone<NodeId>) ofFlame.selectedNode = runs_.call[query.selectedNode];
  return flame_.table(ofFlame);
}

} // namespace flamelet
