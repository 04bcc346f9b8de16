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
      shown_(stretchShown(presenter->result().query, axis_)), runs_(&presenter->result(), axis_, shown_),
      layout_(&runs_), overview_(flame_.overview()) {
  overview_.whole = presenter->whole();
  if (axis_.isTime()) overview_.axis = runs_.whole();
  if (runs_.isTooLarge())
    overview_.notice = "This has over four billion calls. Choose a range to see them in time order.";
  if (runs_.lanes().empty() && overview_.notice.empty()) overview_.notice = "There is nothing on the new side.";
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
    if (box.place.to - box.place.from < 1) continue; // a lane is as wide as the axis
    const Run run = runs_.runOf(box.nodes.front());
    if (run.level != 0) continue;
    const std::vector<Interval>& pauses = runs_.laneOf(run.first).pauses;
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

NodeId FlameChart::parentOf(NodeId node) const {
  const Run run = node == kRoot<NodeId> ? Run{} : runs_.runOf(node);
  return run.level == 0 ? kRoot<NodeId> : runs_.nodeOf(runs_.runAround(run.first, run.level - 1));
}

// The longest run of the flame graph's hottest frame.
NodeId FlameChart::hottest() {
  const NodeId call = flame_.hottest();
  NodeId hottest = kRoot<NodeId>;
  double most = 0;
  for (size_t step = 0; step < runs_.stepCount(); ++step) {
    if (runs_.leafAt(step) != call) continue;
    const Run run = runs_.runAround(step, runs_.levelsAt(step) - 1);
    if (const double self = std::abs(runs_.selfOf(run)); self > most) {
      most = self;
      hottest = runs_.nodeOf(run);
    }
    step = runs_.endOf(run) - 1;
  }
  return hottest;
}

Path FlameChart::pathOf(NodeId node) const {
  if (node == kRoot<NodeId>) return {};
  Path path = presenter_->pathOf(groupsDownTo(presenter_->result().tree, callOf(node)));
  path.insert(path.begin(), concat('#', indexOf(runs_.sampleAt(runs_.runOf(node).first))));
  return path;
}

NodeId FlameChart::nodeAt(const Path& path) {
  if (path.empty()) return kRoot<NodeId>;
  const uint64_t sample =
      path.front().starts_with('#') ? parseUnsigned(path.front().substr(1)).value_or(UINT64_MAX) : UINT64_MAX;
  const std::optional<size_t> step = sample < UINT32_MAX ? runs_.stepOf(idAt<SampleId>(sample)) : std::nullopt;
  if (!step || path.size() > runs_.levelsAt(*step)) return kNone<NodeId>;
  const Run run = runs_.runAround(*step, static_cast<uint32_t>(path.size() - 1));
  const Path names = presenter_->pathOf(groupsDownTo(presenter_->result().tree, runs_.callOf(run)));
  return std::ranges::equal(names, path | std::views::drop(1)) ? runs_.nodeOf(run) : kNone<NodeId>;
}

double FlameChart::totalOf(NodeId node) const {
  return node == kRoot<NodeId> ? presenter_->result().tree.total[node] : runs_.totalOf(runs_.runOf(node));
}

bool FlameChart::spansPause(Run run) const {
  const std::vector<Interval>& pauses = runs_.laneOf(run.first).pauses;
  const Interval time = runs_.timeOf(run);
  const auto next = std::ranges::upper_bound(pauses, time.from, {}, &Interval::from);
  return run.level > 0 && next != pauses.end() && next->to < time.to;
}

// Narrow runs are most of a chart, so a box of several takes the colour of its first.
BoxStyle FlameChart::styleOf(std::span<const NodeId> nodes) {
  const NodeId call = callOf(nodes.front());
  const BoxStyle style = flame_.styleOf({&call, 1});
  return nodes.size() == 1 ? style : BoxStyle{.color = style.color};
}

Caption FlameChart::captionOf(NodeId node) const {
  const GroupId group = groupOf(node);
  Caption caption{.name = std::string(presenter_->nameOf(group)),
                  .briefName = presenter_->briefOf(group),
                  .note = presenter_->text(totalOf(node))};
  if (node == kRoot<NodeId>) return caption;
  const Run run = runs_.runOf(node);
  if (spansPause(run)) caption.note += " in " + durationText(runs_.timeOf(run).length());
  if (run.level > 0) return caption;
  const CallRuns::Lane& lane = runs_.laneOf(run.first);
  const std::string name =
      lane.isOfGc ? concat("garbage collection", lane.name.empty() ? "" : " on ", lane.name) : lane.name;
  if (!name.empty()) caption.name = caption.briefName = name;
  return caption;
}

Card FlameChart::cardOf(NodeId node, CardDetail detail) {
  const GroupId group = groupOf(node);
  Card card{.title = captionOf(node).name,
            .subtitle = std::string(presenter_->fileOf(group)),
            .color = styleOf({&node, 1}).color,
            .measures = {{.label = "Total", .figure = presenter_->figure(totalOf(node))}}};
  if (group == GroupId::Empty) return card;
  const Run run = runs_.runOf(node);
  card.measures.push_back({.label = "Self", .figure = presenter_->figure(runs_.selfOf(run))});
  if (const FunctionRow* const function = detail == CardDetail::Full ? presenter_->rowOf(group) : nullptr)
    presenter_->addMeasures(card, *function, ", all calls");
  Section place{.title = "This run"};
  if (const std::string& lane = runs_.laneOf(run.first).name; !lane.empty())
    place.entries.push_back({.label = "On", .text = lane});
  if (axis_.isTime()) {
    place.entries.push_back({.label = "Starts at", .text = durationText(runs_.timeOf(run).from)});
    place.entries.push_back({.label = "Lasts", .text = durationText(runs_.timeOf(run).length())});
  }
  if (!place.entries.empty()) card.sections.push_back(std::move(place));
  return card;
}

FlameChart::Merged FlameChart::mergedIn(std::span<const NodeId> ends) const {
  Merged merged;
  Run run = runs_.runOf(ends.front());
  const size_t end = runs_.runOf(ends.back()).first + 1;
  for (; run.first != end; run.first = runs_.nextWithLevel(runs_.endOf(run), end, run.level))
    merged = {.count = merged.count + 1, .total = merged.total + runs_.totalOf(run)};
  return merged;
}

Card FlameChart::cardOfMerged(std::span<const NodeId> nodes) const {
  const auto [count, total] = mergedIn(nodes);
  return {.title = countText(count, "narrow frame"),
          .measures = {{.label = "Total", .figure = presenter_->figure(total)}}};
}

// The hits that it returns have only their count, since there is no column of runs.
std::optional<Hits> FlameChart::search(const Search& search) {
  std::optional<Hits> inFlame = flame_.search(search);
  hits_.reset();
  if (!inFlame) return std::nullopt;
  const RunHits& hits = hits_.emplace(&runs_, presenter_->result().tree.parent, std::move(inFlame->isHit));
  return Hits{.inSubtree = Column<NodeId, uint32_t>(1, hits.count()),
              .covered = hits.covered(),
              .elsewhere = inFlame->elsewhere};
}

bool FlameChart::showsHit(const Box& box, const Hits& /*hits*/) {
  const Run first = runs_.runOf(box.nodes.front());
  return hits_ && hits_->anyOf(first, runs_.runOf(box.nodes.back()));
}

NodeId FlameChart::nodeOfHit(Layout& /*layout*/, const Hits& /*hits*/, uint32_t index) {
  return hits_ ? runs_.nodeOf(hits_->at(index)) : kRoot<NodeId>;
}

// In a comparison the chart has only the new side.
std::string FlameChart::shareOf(const Hits& hits) const {
  const std::string share = GraphSource::shareOf(hits);
  return presenter_->diff() && !share.empty() ? "new " + share : share;
}

TablePage FlameChart::table(const TableQuery& query) {
  TableQuery ofFlame = query;
  if (query.selectedNode != kNone<NodeId>) ofFlame.selectedNode = callOf(query.selectedNode);
  return flame_.table(ofFlame);
}

} // namespace flamelet
