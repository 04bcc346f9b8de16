#include "commands/tree.h"

#include "base/sort.h"
#include "present/profile/flame_graph.h"

namespace flamelet {
namespace {

// The widest nodes, up to the limit, in depth-first order.
std::vector<CostLine> widestNodes(ProfilePresenter& presenter, const PaneSpec& spec, size_t limit) {
  FlameGraph source(&presenter, spec);
  Layout& layout = source.layout(Order::LeftHeavy);
  std::vector<std::pair<double, NodeId>> frontier;
  std::vector<NodeId> chosen;
  for (NodeId node = kRoot<NodeId>; limit == 0 || chosen.size() < limit; chosen.push_back(node)) {
    for (const NodeId child : layout.childrenOf(node)) {
      frontier.emplace_back(source.nodes().width[child], child);
      std::ranges::push_heap(frontier);
    }
    if (frontier.empty()) break;
    std::ranges::pop_heap(frontier);
    node = frontier.back().second;
    frontier.pop_back();
  }
  sortStably(chosen, {}, [&](NodeId node) { return std::pair(layout.placeOf(node).from, layout.placeOf(node).row); });
  const uint32_t firstRow = spec.role == PaneRole::Whole ? 1 : 0;
  std::vector<CostLine> lines;
  lines.reserve(chosen.size());
  for (const NodeId node : chosen) {
    const FunctionRow costs = costsAt(source.nodes(), node);
    lines.push_back({.name = std::string(presenter.nameOf(costs.group)),
                     .depth = layout.placeOf(node).row - firstRow,
                     .self = costs.self,
                     .total = costs.total});
  }
  return lines;
}

std::vector<CostLine> sourceLines(const ProfilePresenter& presenter, GroupId function) {
  const QueryResult& result = presenter.result();
  std::vector<CostLine> lines;
  for (const LineCost& line : costByLine(*result.profile, result.stacks, result.metric.values, function)) {
    lines.push_back({.name = placeText(line.source.file, line.source.line), .self = line.self, .total = line.total});
  }
  return lines;
}

} // namespace

Result<TreeResult> treeResult(const CommandInput& input) {
  ProfilePresenter& presenter = *input.presenter;
  const size_t limit = input.output.limit;
  TreeResult tree{headerOf(presenter)};
  if (presenter.result().metric.isTreeEstimated) tree.arePathsEstimated = true;
  const std::optional<std::string>& name = input.state->selection.function;
  if (!name) {
    tree.nodes = widestNodes(presenter, {.isInverted = input.state->isInverted}, limit);
    return tree;
  }
  const FunctionRow* const row = presenter.rowOf(presenter.result().grouping.find(*name));
  if (row == nullptr) return noSuchFunction(presenter, *name);
  tree.callers = widestNodes(presenter, {.role = PaneRole::Callers, .function = row->group, .isInverted = true}, limit);
  tree.callees = widestNodes(presenter, {.role = PaneRole::Callees, .function = row->group}, limit);
  tree.lines = sourceLines(presenter, row->group);
  return tree;
}

Result<std::string> treeText(const CommandInput& input) {
  const ProfilePresenter& presenter = *input.presenter;
  const auto table = [&](std::string_view heading, const std::optional<std::vector<CostLine>>& lines) {
    return lines && !lines->empty() ? costTable(presenter, heading, *lines) : "";
  };
  return treeResult(input).transform([&](const TreeResult& tree) {
    return concat(
        titleLine(presenter), tree.arePathsEstimated ? concat(kEstimatedPaths, '\n') : "",
        table(input.state->isInverted ? "Leaf, then its callers" : headingsFor(presenter).back().title, tree.nodes),
        table("Callers", tree.callers), table("Callees", tree.callees), table("Line", tree.lines));
  });
}

} // namespace flamelet
