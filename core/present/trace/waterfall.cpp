#include "present/trace/waterfall.h"

#include "present/trace/span_card.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

// Marks that are closer than this share of a row's width would be drawn as one.
constexpr double kFinest = 0.002;

double across(Window shown, int64_t time) { return (static_cast<double>(time) - shown.from) / (shown.to - shown.from); }

} // namespace

TablePage::Row spanRow(const TraceAnalysis& analysis, NodeId node) {
  const SpanTree& tree = analysis.tree();
  const std::string_view service = analysis.traces().strings[tree.service(node)];
  return {.key = analysis.idOf(node),
          .name = std::string(tree.name(node)),
          .briefName = std::string(tree.name(node)),
          .detail = std::string(service),
          .color = serviceColor(service),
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
std::vector<std::array<double, 2>> Waterfall::criticalPartsOf(NodeId node, Window shown) const {
  const SpanTree& tree = analysis_->tree();
  const std::vector<CriticalPath::Stretch>& stretches = analysis_->critical().stretches;
  std::vector<std::array<double, 2>> parts;
  const double end = std::min(across(shown, tree.times[node].to), 1.0);
  auto next = stretches.begin();
  for (double x = std::max(across(shown, tree.times[node].from), 0.0); x < end; ++next) {
    next = std::partition_point(next, stretches.end(),
                                [&](const auto& stretch) { return across(shown, stretch.times.to) <= x; });
    if (next == stretches.end()) break;
    const double to = across(shown, next->times.to);
    // A collapsed row also shows its descendants' parts.
    if (next->node == node || (isClosed_[node] != 0 && next->node > node && next->node < tree.end[node]))
      parts.push_back({across(shown, next->times.from), to});
    x = std::max(to, x + kFinest);
  }
  return parts;
}

TablePage::Row Waterfall::rowFor(NodeId node, const Options& options, Window shown) const {
  const SpanTree& tree = analysis_->tree();
  TablePage::Row row = spanRow(*analysis_, node);
  const bool isParent = childCounts_[node] > 0;
  row.branch = TablePage::Branch{.path = {row.key},
                                 .depth = depths_[node],
                                 .isOpen = isParent ? std::optional(isClosed_[node] == 0) : std::nullopt};
  if (isParent) row.badge = fullQuantityText(childCounts_[node], "");
  row.figures = {tree.isTimed(node) ? figureOf(static_cast<double>(tree.times[node].length()), "ns", analysis_->whole())
                                    : Figure{.text = "no times"}};
  row.isFaded = options.litService != kNone<StringId> ? tree.service(node) != options.litService
                                                      : !options.isMatch->empty() && (*options.isMatch)[node] == 0;
  TablePage::Bar bar{.extent = {0, 1}, .isTimed = tree.isTimed(node)};
  if (shown.to > shown.from) {
    bar.extent = {across(shown, tree.times[node].from), across(shown, tree.times[node].to)};
    for (const int64_t time : eventTimesOf(tree, node)) {
      const double x = std::clamp(across(shown, time), bar.extent[0], bar.extent[1]);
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
  const auto [from, to] = query.window;
  page.ticks = ticksOn(options.axis, query.window, 7);
  for (AxisTick& tick : page.ticks) tick.x = (tick.x - from) / (to - from);
  const auto timeAt = [&](double x) {
    return static_cast<double>(options.axis.from) + (x * static_cast<double>(options.axis.length()));
  };
  for (const size_t index : page.asked(query.count))
    page.rows.push_back(rowFor(rows_[index], options, {.from = timeAt(from), .to = timeAt(to)}));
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
