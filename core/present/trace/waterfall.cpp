#include "present/trace/waterfall.h"

#include "present/trace/span_card.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

// Marks that are closer than this share of a row's width would be drawn as one.
constexpr double kFinest = 0.002;

} // namespace

// The zoomed part of the axis, across which positions run from 0 to 1.
struct Waterfall::Shown {
  const TraceAxis* axis;
  Window window;

  double of(double x) const { return (x - window.from) / (window.to - window.from); }
  double at(int64_t time) const { return of(axis->at(time)); }
};

TablePage::Row spanRow(const TraceAnalysis& analysis, NodeId node) {
  const SpanTree& tree = analysis.tree();
  const std::string_view service = analysis.traces().strings[tree.service(node)];
  return {.key = analysis.idOf(node),
          .name = tree.title(node),
          .briefName = tree.title(node),
          .detail = std::string(service),
          .color = serviceColor(analysis.forest().colors, service),
          .isError = tree.isError(node),
          .hasSamples = analysis.forest().isSampled(tree.span[node]) ? std::optional(true) : std::nullopt};
}

void Waterfall::list(NodeId selected) {
  const SpanTree& tree = analysis_->tree();
  if (depths_.empty()) {
    isClosed_.resize(tree.parent.size());
    childCounts_.resize(tree.parent.size());
    depths_.add(0);
    for (const NodeId node : parentsFirst(tree.parent)) {
      depths_.add(node <= top_ || tree.parent[node] == kRoot<NodeId> ? 0 : depths_[tree.parent[node]] + 1);
      ++childCounts_[tree.parent[node]];
    }
  }
  if (std::exchange(revealed_, selected) != selected && selected != kNone<NodeId>) {
    for (NodeId node = selected; node != kRoot<NodeId>; node = tree.parent[node]) {
      if (std::exchange(isClosed_[tree.parent[node]], 0) != 0) rows_.clear();
    }
  }
  if (!rows_.empty()) return;
  for (NodeId node = std::max(top_, NodeId{1}); node < tree.end[top_];) {
    rows_.push_back(node);
    node = isClosed_[node] != 0 ? tree.end[node] : idAt<NodeId>(indexOf(node) + 1);
  }
}

// The parts of the critical path that belong to a row. Other spans' parts lie between them, so the search advances by
// one visible step at a time.
std::vector<std::array<double, 2>> Waterfall::criticalPartsOf(NodeId node, Shown shown) const {
  const SpanTree& tree = analysis_->tree();
  const std::vector<CriticalPath::Stretch>& stretches = analysis_->critical().stretches;
  std::vector<std::array<double, 2>> parts;
  const double end = std::min(shown.at(tree.times[node].to), 1.0);
  auto next = stretches.begin();
  for (double x = std::max(shown.at(tree.times[node].from), 0.0); x < end; ++next) {
    next = std::partition_point(next, stretches.end(),
                                [&](const auto& stretch) { return shown.at(stretch.times.to) <= x; });
    if (next == stretches.end()) break;
    const double to = shown.at(next->times.to);
    // A collapsed row also shows its descendants' parts.
    if (next->node == node || (isClosed_[node] != 0 && next->node > node && next->node < tree.end[node]))
      parts.push_back({shown.at(next->times.from), to});
    x = std::max(to, x + kFinest);
  }
  return parts;
}

TablePage::Row Waterfall::treeRowFor(NodeId node) const {
  TablePage::Row row = spanRow(*analysis_, node);
  const bool isParent = childCounts_[node] > 0;
  row.branch = TablePage::Branch{.path = {row.key},
                                 .depth = depths_[node],
                                 .isOpen = isParent ? std::optional(isClosed_[node] == 0) : std::nullopt};
  if (isParent) row.badge = fullQuantityText(childCounts_[node], "");
  return row;
}

void Waterfall::markWhatIsBelow(NodeId node, const Options& options, TablePage::Row& row) const {
  const SpanTree& tree = analysis_->tree();
  uint64_t errors = 0;
  uint64_t hits = 0;
  for (const NodeId below : idRange<NodeId>(indexOf(node) + 1, indexOf(tree.end[node]))) {
    errors += tree.isError(below) ? 1 : 0;
    hits += options.isMatch->empty() ? 0 : (*options.isMatch)[below];
  }
  if (errors > 0) row.errorsBelow = countText(errors, "error");
  if (hits > 0) row.hitsBelow = countText(hits, "hit");
}

TablePage::Row Waterfall::rowFor(NodeId node, const Options& options, Shown shown) const {
  const SpanTree& tree = analysis_->tree();
  TablePage::Row row = treeRowFor(node);
  if (isClosed_[node] != 0) markWhatIsBelow(node, options, row);
  row.figures = {tree.isTimed(node) ? figureOf(static_cast<double>(tree.times[node].length()), "ns", analysis_->whole())
                                    : Figure{.text = "no times"}};
  row.isFaded = options.litService != kNone<StringId> ? tree.service(node) != options.litService
                                                      : !options.isMatch->empty() && (*options.isMatch)[node] == 0;
  TablePage::Bar bar{.extent = {0, 1}, .isTimed = tree.isTimed(node)};
  if (options.axis->real.length() > 0) {
    bar.extent = {shown.at(tree.times[node].from), shown.at(tree.times[node].to)};
    for (const int64_t time : eventTimesOf(tree, node)) {
      const double x = std::clamp(shown.at(time), bar.extent[0], bar.extent[1]);
      if (x >= 0 && x <= 1 && (bar.events.empty() || x >= bar.events.back() + kFinest)) bar.events.push_back(x);
    }
    if (options.showsCriticalPath) bar.critical = criticalPartsOf(node, shown);
  }
  row.bar = std::move(bar);
  return row;
}

TablePage Waterfall::page(const TableQuery& query, const Options& options) {
  list(query.selectedNode);
  TablePage page{.columns = {{"name", "Span"}}, .count = rows_.size(), .first = query.first};
  if (const auto found = std::ranges::lower_bound(rows_, query.selectedNode);
      found != rows_.end() && *found == query.selectedNode)
    page.selected = found - rows_.begin();
  const Shown shown{.axis = options.axis, .window = query.window};
  page.ticks = options.axis->ticks(query.window, 7);
  for (AxisTick& tick : page.ticks) tick.x = shown.of(tick.x);
  for (AxisGap& gap : options.axis->gaps(query.window))
    page.gaps.push_back({.from = shown.of(gap.from), .to = shown.of(gap.to), .label = std::move(gap.label)});
  for (const size_t index : page.asked(query.count)) page.rows.push_back(rowFor(rows_[index], options, shown));
  if (page.rows.empty()) return page;
  constexpr size_t kMostAncestors = 64;
  const Column<NodeId, NodeId>& parents = analysis_->tree().parent;
  for (NodeId node = rows_[page.first]; depths_[node] > 0 && page.ancestors.size() < kMostAncestors;
       node = parents[node])
    page.ancestors.push_back(treeRowFor(parents[node]));
  std::ranges::reverse(page.ancestors);
  return page;
}

void Waterfall::toggle(NodeId node) {
  if (node == kNone<NodeId> || isClosed_.empty()) return;
  isClosed_[node] ^= 1U;
  rows_.clear();
}

void Waterfall::openAll(bool areOpen) {
  std::ranges::fill(isClosed_, areOpen ? 0 : 1);
  rows_.clear();
}

} // namespace flamelet
