#include "traceview/trace_scene.h"

#include "base/sort.h"
#include "query/span_search.h"
#include "traceview/span_card.h"
#include "write/quantities.h"

namespace flamelet {
namespace {

Interval extentOf(const SpanTree& tree, NodeId top) {
  Interval extent = tree.times[top];
  for (const NodeId node : idRange<NodeId>(indexOf(top), indexOf(tree.end[top])))
    extent = {.from = std::min(extent.from, tree.times[node].from), .to = std::max(extent.to, tree.times[node].to)};
  return extent;
}

double unionLength(std::vector<Interval> intervals) {
  sortStably(intervals, {}, &Interval::from);
  int64_t length = 0;
  int64_t reached = 0;
  for (const auto& [from, to] : intervals) {
    length += std::max(to, reached) - std::max(from, reached);
    reached = std::max(to, reached);
  }
  return static_cast<double>(length);
}

} // namespace

std::vector<Entry> traceFacts(const TraceStudy& study) {
  const TraceSummary& trace = study.summary();
  std::vector<Entry> facts = {{.label = "Trace", .text = std::string(spellingOf(study.traces(), trace.id))}};
  if (trace.durationNs) {
    facts.push_back({.label = "Started", .text = preciseUtcText(trace.startNs)});
    facts.push_back({.label = "Duration", .text = durationText(*trace.durationNs)});
  }
  facts.push_back({.label = "Spans", .text = fullQuantityText(trace.spans, "")});
  facts.push_back({.label = "Errors", .text = fullQuantityText(trace.errors, "")});
  return facts;
}

TraceScene::TraceScene(const TraceSet* set, std::shared_ptr<TraceStudy> study, NodeId focus)
    : set_(set), study_(std::move(study)), focus_(focus), axis_(extentOf(tree(), focus)), parents_(ownParents()),
      layout_(parents_, ownTimes()), looks_(ownLooks()),
      overview_{.subject = std::string(spellingOf(study_->traces(), study_->summary().id)),
                .facts = traceFacts(*study_),
                .whole = study_->whole()},
      waterfall_(study_.get(), focus), spanList_(study_.get()) {
  if (axis_.length() > 0) {
    overview_.axis = axis_;
  } else {
    overview_.notice = "No span here takes any time, so the picture shows only which is under which.";
  }
}

NodeId TraceScene::inTrace(NodeId node) const {
  return node == kRoot<NodeId> || node == kNone<NodeId> ? node : idAt<NodeId>(indexOf(node) + offset());
}

NodeId TraceScene::inScene(NodeId node) const {
  return node < focus_ || node >= tree().end[focus_] ? kNone<NodeId> : idAt<NodeId>(indexOf(node) - offset());
}

Column<NodeId, NodeId> TraceScene::ownParents() const {
  Column<NodeId, NodeId> parents(1, kRoot<NodeId>);
  for (const NodeId node : idRange<NodeId>(offset() + 1, indexOf(tree().end[focus_])))
    parents.add(node == focus_ ? kRoot<NodeId> : inScene(tree().parent[node]));
  return parents;
}

Column<NodeId, Interval> TraceScene::ownTimes() const {
  Column<NodeId, Interval> times(1, axis_);
  for (const NodeId node : parentsFirst(parents_)) times.add(tree().times[inTrace(node)]);
  return times;
}

void TraceScene::apply(const ViewState& state, JsonWriter& json) {
  showsCriticalPath_ = state.showsCriticalPath;
  litService_ = state.service ? study_->traces().strings.find(*state.service) : kNone<StringId>;
  const auto isLit = [&](NodeId node) { return tree().service(inTrace(node)) == litService_; };
  if (litService_ != kNone<StringId> && std::ranges::none_of(parentsFirst(parents_), isLit))
    litService_ = kNone<StringId>;
  const NodeId root = tree().longestRoot;
  json.key("trace").object([&] {
    json.field("hasSkew", study_->summary().skewed > 0);
    json.field("focus", focus_ == kRoot<NodeId> ? std::nullopt : std::optional(study_->nameOf(focus_)));
    json.field("litGroup", litService_ == kNone<StringId> ? std::nullopt : std::optional(indexOf(litService_)));
    const bool hasBackground = axis_.length() > 0 && tree().times[root].to < axis_.to;
    json.field("backgroundFrom",
               hasBackground ? std::optional(std::max(layout_.at(tree().times[root].to), 0.0)) : std::nullopt);
  });
}

void TraceScene::annotate(const std::vector<Box>& boxes, const Viewport& viewport, JsonWriter& json) {
  constexpr double kLeastPixels = 8;
  std::vector<Place> events;
  for (const Box& box : boxes) {
    if (!overview_.axis || box.nodes.size() > 1 || box.place.to - box.place.from < kLeastPixels * viewport.pixelWidth())
      continue;
    double next = viewport.from;
    for (const int64_t time : eventTimesOf(tree(), inTrace(box.nodes.front()))) {
      const double x = std::clamp(layout_.at(time), box.place.from, box.place.to);
      if (x < next || x > viewport.to) continue;
      events.push_back({.from = x, .to = x, .row = box.place.row});
      next = x + (3 * viewport.pixelWidth());
    }
  }
  json.field("events", events);
  if (showsCriticalPath_ && overview_.axis) writeCriticalPath(viewport, json);
}

// At most one stretch for each pixel.
void TraceScene::writeCriticalPath(const Viewport& viewport, JsonWriter& json) {
  const std::vector<CriticalPath::Stretch>& stretches = study_->critical().stretches;
  std::vector<Place> places;
  auto next = stretches.begin();
  for (double x = viewport.from; x < viewport.to; ++next) {
    next = std::partition_point(next, stretches.end(),
                                [&](const auto& stretch) { return layout_.at(stretch.times.to) <= x; });
    if (next == stretches.end()) break;
    const double to = layout_.at(next->times.to);
    if (const NodeId node = inScene(next->node); node != kNone<NodeId>)
      places.push_back({.from = layout_.at(next->times.from), .to = to, .row = layout_.placeOf(node).row});
    x = std::max(to, x + viewport.pixelWidth());
  }
  json.field("critical", places);
}

Path TraceScene::pathOf(NodeId node) const {
  return node == kRoot<NodeId> ? Path{} : Path{study_->idOf(inTrace(node))};
}

NodeId TraceScene::nodeAt(const Path& path) {
  return path.empty() ? kRoot<NodeId> : inScene(study_->nodeWithId(path.back()));
}

// A run of narrow spans looks like its first, or like the first in the service that is lit.
Look TraceScene::lookOf(std::span<const NodeId> nodes) {
  if (nodes.front() == kRoot<NodeId>) return {};
  NodeId shown = nodes.front();
  if (litService_ != kNone<StringId>) {
    const auto lit = std::ranges::find(nodes, indexOf(litService_), [&](NodeId node) { return looks_[node].group; });
    if (lit != nodes.end()) shown = *lit;
  }
  Look look = looks_[shown];
  if (nodes.size() > 1 && hasErrorIn(nodes)) look.marks |= Mark::kError;
  return look;
}

// A run of narrow spans can be most of a row, so it is the errors that are searched, and not the run.
bool TraceScene::hasErrorIn(std::span<const NodeId> run) {
  const auto spotOf = [&](NodeId node) {
    const Place place = layout_.placeOf(node);
    return std::pair(place.row, place.from);
  };
  if (!errorSpots_) {
    errorSpots_.emplace();
    for (const NodeId node : looks_.ids()) {
      if ((looks_[node].marks & Mark::kError) != 0) errorSpots_->push_back(spotOf(node));
    }
    sortStably(*errorSpots_);
  }
  const auto next = std::ranges::lower_bound(*errorSpots_, spotOf(run.front()));
  return next != errorSpots_->end() && *next <= spotOf(run.back());
}

// Worked out once, since each is several steps through columns that are too large for any cache.
Column<NodeId, Look> TraceScene::ownLooks() const {
  Column<NodeId, Look> looks(1);
  Column<StringId, uint8_t> colors(study_->traces().strings.size(), kNeutralColor);
  const bool showsSkew = study_->clocks() == Clocks::AsRecorded && study_->summary().skewed > 0;
  for (const NodeId inScene : parentsFirst(parents_)) {
    const NodeId node = inTrace(inScene);
    const StringId service = tree().service(node);
    if (colors[service] == kNeutralColor) colors[service] = serviceColor(study_->traces().strings[service]);
    const bool isEarly = showsSkew && isSkewed(study_->forest(), tree().span[node]);
    looks.add(
        {.group = indexOf(service),
         .color = colors[service],
         .marks = static_cast<uint16_t>((tree().isError(node) ? Mark::kError : 0) |
                                        (tree().isTimed(node) ? 0 : Mark::kUntimed) | (isEarly ? Mark::kSkewed : 0))});
  }
  return looks;
}

Caption TraceScene::captionOf(NodeId node) const {
  if (node == kRoot<NodeId>) {
    const std::string name = focus_ == kRoot<NodeId> ? "whole trace" : "whole focus";
    return {.name = name, .briefName = name};
  }
  node = inTrace(node);
  return {.name = study_->nameOf(node),
          .briefName = std::string(tree().name(node)),
          .note = tree().isTimed(node) ? durationText(tree().times[node].length()) : "no times"};
}

Card TraceScene::cardOf(NodeId node, Depth depth) {
  if (node == kRoot<NodeId>) return {.title = captionOf(node).name};
  Card card = spanCard(*study_, inTrace(node), depth);
  for (Section& section : card.sections) {
    if (section.link && !set_->find(section.link->trace)) section.link.reset();
  }
  return card;
}

Card TraceScene::cardOfMerged(std::span<const NodeId> nodes) const {
  Card card{.title = countText(nodes.size(), "narrow span")};
  const auto errors =
      static_cast<uint64_t>(std::ranges::count_if(nodes, [&](NodeId node) { return tree().isError(inTrace(node)); }));
  if (errors > 0) card.tags.push_back(countText(errors, "error"));
  return card;
}

std::optional<Hits> TraceScene::search(const Search& search) {
  SpanMatches matches = search.matches ? matchSpans(tree(), search) : SpanMatches{};
  std::optional<Hits> hits;
  if (search.matches) {
    Column<NodeId, uint8_t> isHit(1);
    std::vector<Interval> intervals;
    for (const NodeId node : parentsFirst(parents_)) {
      isHit.add(matches.isMatch[inTrace(node)]);
      if (isHit[node] != 0 && tree().isTimed(inTrace(node))) intervals.push_back(tree().times[inTrace(node)]);
    }
    hits = hitsOf(parents_, std::move(isHit));
    hits->covered = unionLength(std::move(intervals));
    hits->isLoose = matches.isLoose;
  }
  isMatch_ = std::move(matches.isMatch);
  spanList_.forgetOrder();
  return hits;
}

TablePage TraceScene::table(const TableQuery& query) {
  TableQuery ofTrace = query;
  ofTrace.selectedNode = inTrace(query.selectedNode);
  if (query.kind != TableKind::Waterfall) return spanList_.page(ofTrace, isMatch_);
  return waterfall_.page(
      ofTrace,
      {.axis = axis_, .showsCriticalPath = showsCriticalPath_, .litService = litService_, .isMatch = &isMatch_});
}

void TraceScene::toggleRow(TableKind kind, size_t row) {
  kind == TableKind::Waterfall ? waterfall_.toggle(row) : spanList_.toggle(row);
}

void TraceScene::openAllRows(TableKind kind, bool areOpen) {
  kind == TableKind::Waterfall ? waterfall_.openAll(areOpen) : spanList_.openAll(areOpen);
}

} // namespace flamelet
