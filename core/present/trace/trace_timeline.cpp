#include "present/trace/trace_timeline.h"

#include "base/sort.h"
#include "present/trace/span_card.h"
#include "text/quantities.h"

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

std::vector<Entry> traceFacts(const TraceAnalysis& analysis) {
  const TraceSummary& trace = analysis.summary();
  std::vector<Entry> facts = {{.label = "Trace", .text = std::string(spellingOf(analysis.traces(), trace.id))}};
  if (trace.durationNs) {
    facts.push_back({.label = "Started", .text = preciseUtcText(trace.startNs)});
    facts.push_back({.label = "Duration", .text = durationText(*trace.durationNs)});
  }
  facts.push_back({.label = "Spans", .text = fullQuantityText(trace.spans, "")});
  facts.push_back({.label = "Errors", .text = fullQuantityText(trace.errors, "")});
  return facts;
}

TraceTimeline::TraceTimeline(TraceSet* set, std::shared_ptr<TraceAnalysis> analysis, NodeId focus)
    : set_(set), analysis_(std::move(analysis)), focus_(focus), axis_{.real = extentOf(tree(), focus)},
      hasGaps_(offersSqueezing()), parents_(ownParents()), layout_(parents_, ownTimes()), styles_(ownStyles()),
      overview_{.subject = std::string(spellingOf(analysis_->traces(), analysis_->summary().id)),
                .facts = traceFacts(*analysis_),
                .whole = analysis_->whole()},
      waterfall_(analysis_.get(), focus), spanList_(analysis_.get()) {
  if (axis_.real.length() > 0) {
    overview_.axis = axis_.real;
  } else {
    overview_.notice = "No span here takes any time, so the picture shows only which is under which.";
  }
}

NodeId TraceTimeline::inTrace(NodeId node) const {
  return node == kRoot<NodeId> || node == kNone<NodeId> ? node : idAt<NodeId>(indexOf(node) + offset());
}

NodeId TraceTimeline::inTimeline(NodeId node) const {
  return node < focus_ || node >= tree().end[focus_] ? kNone<NodeId> : idAt<NodeId>(indexOf(node) - offset());
}

Column<NodeId, NodeId> TraceTimeline::ownParents() const {
  Column<NodeId, NodeId> parents(1, kRoot<NodeId>);
  for (const NodeId node : idRange<NodeId>(offset() + 1, indexOf(tree().end[focus_])))
    parents.add(node == focus_ ? kRoot<NodeId> : inTimeline(tree().parent[node]));
  return parents;
}

Column<NodeId, Interval> TraceTimeline::ownTimes() const {
  Column<NodeId, Interval> times(1, axis_.drawn());
  for (const NodeId node : parentsFirst(parents_)) times.add(axis_.squeeze(tree().times[inTrace(node)]));
  return times;
}

// True if half of the time is gaps. A large trace is not checked, since that takes a sort before its first picture.
bool TraceTimeline::offersSqueezing() const {
  constexpr uint32_t kMostSorted = 50'000;
  return indexOf(tree().end[focus_]) - indexOf(focus_) > kMostSorted ||
         SqueezedTime(tree(), focus_, axis_.real)(axis_.real).length() < axis_.real.length() / 2;
}

NodeId TraceTimeline::hottest() {
  const ExecutionTime& execution = analysis_->execution();
  return std::ranges::max(parentsFirst(parents_), {}, [&](NodeId node) {
    return execution.ns[inTrace(node)] - static_cast<double>(execution.gapNs[inTrace(node)]);
  });
}

void TraceTimeline::apply(const ViewState& state) {
  if (std::exchange(squeezesGaps_, state.squeezesGaps) != state.squeezesGaps && overview_.axis) {
    axis_.squeeze = squeezesGaps_ ? SqueezedTime(tree(), focus_, axis_.real) : SqueezedTime();
    overview_.axis = axis_.drawn();
    layout_ = TimelineLayout(parents_, ownTimes());
    errorSpots_.reset();
  }
  showsCriticalPath_ = state.showsCriticalPath;
  litService_ = state.service ? analysis_->traces().strings.find(*state.service) : kNone<StringId>;
  const auto isLit = [&](NodeId node) { return tree().service(inTrace(node)) == litService_; };
  if (litService_ != kNone<StringId> && std::ranges::none_of(parentsFirst(parents_), isLit))
    litService_ = kNone<StringId>;
}

void TraceTimeline::describe(PaneInfo& info) const {
  TraceInfo trace{.hasSkew = analysis_->summary().skewed > 0, .hasGaps = hasGaps_};
  if (focus_ != kRoot<NodeId>) trace.focus = analysis_->nameOf(focus_);
  if (litService_ != kNone<StringId>) trace.litGroup = indexOf(litService_);
  if (const int64_t rootEnd = tree().times[tree().longestRoot].to; overview_.axis && rootEnd < axis_.real.to)
    trace.backgroundFrom = std::max(axis_.at(rootEnd), 0.0);
  info.trace = std::move(trace);
}

void TraceTimeline::annotate(const std::vector<Box>& boxes, const Viewport& viewport, Annotations& notes) {
  constexpr double kLeastPixels = 8;
  std::vector<Place> events;
  for (const Box& box : boxes) {
    if (!overview_.axis || box.nodes.size() > 1 || box.place.to - box.place.from < kLeastPixels * viewport.pixelWidth())
      continue;
    double next = viewport.from;
    for (const int64_t time : eventTimesOf(tree(), inTrace(box.nodes.front()))) {
      const double x = std::clamp(axis_.at(time), box.place.from, box.place.to);
      if (x < next || x > viewport.to) continue;
      events.push_back({.from = x, .to = x, .row = box.place.row});
      next = x + (3 * viewport.pixelWidth());
    }
  }
  notes.events = std::move(events);
  if (showsCriticalPath_ && overview_.axis) notes.critical = criticalPathIn(viewport);
}

// At most one stretch for each pixel.
std::vector<Place> TraceTimeline::criticalPathIn(const Viewport& viewport) {
  const std::vector<CriticalPath::Stretch>& stretches = analysis_->critical().stretches;
  std::vector<Place> places;
  auto next = stretches.begin();
  for (double x = viewport.from; x < viewport.to; ++next) {
    next = std::partition_point(next, stretches.end(),
                                [&](const auto& stretch) { return axis_.at(stretch.times.to) <= x; });
    if (next == stretches.end()) break;
    const double to = axis_.at(next->times.to);
    if (const NodeId node = inTimeline(next->node); node != kNone<NodeId>)
      places.push_back({.from = axis_.at(next->times.from), .to = to, .row = layout_.placeOf(node).row});
    x = std::max(to, x + viewport.pixelWidth());
  }
  return places;
}

Path TraceTimeline::pathOf(NodeId node) const {
  return node == kRoot<NodeId> ? Path{} : Path{analysis_->idOf(inTrace(node))};
}

NodeId TraceTimeline::nodeAt(const Path& path) {
  return path.empty() ? kRoot<NodeId> : inTimeline(analysis_->nodeWithId(path.back()));
}

// A run of narrow spans looks like its first, or like the first in the service that is lit.
BoxStyle TraceTimeline::styleOf(std::span<const NodeId> nodes) {
  if (nodes.front() == kRoot<NodeId>) return {};
  NodeId shown = nodes.front();
  if (litService_ != kNone<StringId>) {
    const auto lit = std::ranges::find(nodes, indexOf(litService_), [&](NodeId node) { return styles_[node].group; });
    if (lit != nodes.end()) shown = *lit;
  }
  BoxStyle style = styles_[shown];
  if (nodes.size() > 1 && hasErrorIn(nodes)) style.marks |= Mark::kError;
  return style;
}

// Searches the errors and not the run, because a run of narrow spans can be most of a row.
bool TraceTimeline::hasErrorIn(std::span<const NodeId> run) {
  const auto spotOf = [&](NodeId node) {
    const Place place = layout_.placeOf(node);
    return std::pair(place.row, place.from);
  };
  if (!errorSpots_) {
    errorSpots_.emplace();
    for (const NodeId node : styles_.ids()) {
      if ((styles_[node].marks & Mark::kError) != 0) errorSpots_->push_back(spotOf(node));
    }
    sortStably(*errorSpots_);
  }
  const auto next = std::ranges::lower_bound(*errorSpots_, spotOf(run.front()));
  return next != errorSpots_->end() && *next <= spotOf(run.back());
}

// Computed once, since each style needs several look-ups in columns that do not fit the CPU's cache.
Column<NodeId, BoxStyle> TraceTimeline::ownStyles() const {
  Column<NodeId, BoxStyle> styles(1);
  Column<StringId, uint8_t> colors(analysis_->traces().strings.size(), kNeutralColor);
  const bool showsSkew = analysis_->clocks() == Clocks::AsRecorded && analysis_->summary().skewed > 0;
  for (const NodeId own : parentsFirst(parents_)) {
    const NodeId node = inTrace(own);
    const StringId service = tree().service(node);
    if (colors[service] == kNeutralColor)
      colors[service] = serviceColor(analysis_->forest().colors, analysis_->traces().strings[service]);
    const bool isEarly = showsSkew && isSkewed(analysis_->forest(), tree().span[node]);
    styles.add(
        {.group = indexOf(service),
         .color = colors[service],
         .marks = static_cast<uint16_t>((tree().isError(node) ? Mark::kError : 0) |
                                        (tree().isTimed(node) ? 0 : Mark::kUntimed) | (isEarly ? Mark::kSkewed : 0) |
                                        (analysis_->forest().isSampled(tree().span[node]) ? Mark::kSampled : 0))});
  }
  return styles;
}

Caption TraceTimeline::captionOf(NodeId node) const {
  if (node == kRoot<NodeId>) {
    const std::string name = focus_ == kRoot<NodeId> ? "whole trace" : "whole focus";
    return {.name = name, .briefName = name};
  }
  node = inTrace(node);
  return {.name = analysis_->nameOf(node),
          .briefName = tree().title(node),
          .note = tree().isTimed(node) ? durationText(tree().times[node].length()) : "no times"};
}

Card TraceTimeline::cardOf(NodeId node, CardDetail detail) {
  if (node == kRoot<NodeId>) return {.title = captionOf(node).name};
  Card card = spanCard(*analysis_, inTrace(node), detail);
  for (Section& section : card.sections) {
    if (section.link && !set_->find(section.link->trace)) section.link.reset();
  }
  return card;
}

Card TraceTimeline::cardOfMerged(std::span<const NodeId> nodes) const {
  Card card{.title = countText(nodes.size(), "narrow span")};
  const auto errors =
      static_cast<uint64_t>(std::ranges::count_if(nodes, [&](NodeId node) { return tree().isError(inTrace(node)); }));
  if (errors > 0) card.tags.push_back(countText(errors, "error"));
  return card;
}

std::optional<Hits> TraceTimeline::search(const Search& search) {
  spanList_.forgetOrder();
  isMatch_ = {};
  if (!search.matches) return std::nullopt;
  const SpanMatches matches =
      set_->search(std::span(tree().span.begin() + 1, tree().span.end()), search, {.clocks = analysis_->clocks()});
  isMatch_.add(0);
  for (const uint8_t isMatch : matches.isMatch) isMatch_.add(isMatch);
  Column<NodeId, uint8_t> isHit(1);
  std::vector<Interval> intervals;
  for (const NodeId node : parentsFirst(parents_)) {
    isHit.add(isMatch_[inTrace(node)]);
    if (isHit[node] != 0 && tree().isTimed(inTrace(node))) intervals.push_back(tree().times[inTrace(node)]);
  }
  Hits hits = hitsOf(parents_, std::move(isHit));
  hits.covered = unionLength(std::move(intervals));
  hits.isLoose = matches.isLoose;
  if (const auto outside = static_cast<uint64_t>(std::ranges::count(isMatch_, 1)) - hits.count(); outside > 0)
    hits.elsewhere = concat(countText(outside, "hit"), " outside the focus");
  return hits;
}

TablePage TraceTimeline::table(const TableQuery& query) {
  TableQuery ofTrace = query;
  ofTrace.selectedNode = inTrace(query.selectedNode);
  if (query.kind != TableKind::Waterfall) return spanList_.page(ofTrace, isMatch_);
  return waterfall_.page(
      ofTrace,
      {.axis = &axis_, .showsCriticalPath = showsCriticalPath_, .litService = litService_, .isMatch = &isMatch_});
}

void TraceTimeline::toggleRow(TableKind kind, const Path& path) {
  if (path.empty()) return;
  kind == TableKind::Waterfall ? waterfall_.toggle(analysis_->nodeWithId(path.back())) : spanList_.toggle(path.back());
}

void TraceTimeline::openAllRows(TableKind kind, bool areOpen) {
  kind == TableKind::Waterfall ? waterfall_.openAll(areOpen) : spanList_.openAll(areOpen);
}

} // namespace flamelet
