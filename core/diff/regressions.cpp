#include "diff/regressions.h"

#include "base/sort.h"
#include "query/function_table.h"
#include "symbols/known_functions.h"

#include <limits>

namespace flamelet {
namespace {

constexpr double kCarries = 0.8;

bool isGrowth(Verdict verdict, double growth) { return growth > 0 && verdict != Verdict::Noise; }

class RegressionFinder {
public:
  RegressionFinder(const CallTree* tree, size_t groupCount, const NoiseModel* model)
      : tree_(tree), groupCount_(groupCount), model_(model), isOutermost_(outermostCalls(*tree, groupCount)) {}

  std::vector<Regression> find() {
    const Column<NodeId, NodeId> causeOf = assignCauses();
    std::vector<std::vector<NodeId>> members(causes_.size());
    for (const NodeId node : parentsFirst(tree_->parent)) {
      if (causeOf[node] != kNone<NodeId>)
        members[std::ranges::lower_bound(causes_, causeOf[node]) - causes_.begin()].push_back(node);
    }
    for (size_t index = 0; index < causes_.size(); ++index) addCause(causes_[index], members[index]);
    addScattered(causeOf);
    sortStably(rows_, std::greater{}, &Regression::growth);
    return std::move(rows_);
  }

private:
  BaseAndNew totalOf(NodeId node) const { return {.base = tree_->base.total[node], .next = tree_->total[node]}; }
  BaseAndNew selfOf(NodeId node) const {
    return {.base = tree_->base.self[node], .next = tree_->self[node], .isSelf = true};
  }
  double growthOf(NodeId node) const { return model_->growthOf(totalOf(node)); }
  Verdict verdictOf(NodeId node) const { return model_->judge(totalOf(node), tree_->group[node]); }

  // Works from the leaves up. A node that grew is a cause, unless one cause below it explains its growth. If it takes
  // several causes below to explain it, the node replaces them, since its whole subtree grew.
  Column<NodeId, NodeId> assignCauses() {
    struct Below {
      uint32_t count = 0;
      double growth = 0;
      double base = 0;
      double leastRatio = std::numeric_limits<double>::infinity();
      double mostRatio = 0;
      double mostOfChild = -std::numeric_limits<double>::infinity(); // growth, of the children that have a cause
    };
    // Nearly all nodes are too small to pass the floor, and share the first entry, which stays empty.
    Column<NodeId, uint32_t> entryOf(tree_->parent.size());
    Column<uint32_t, Below> entries(1);
    for (const NodeId node : tree_->parent.ids()) {
      if (node == kRoot<NodeId> || 2 * tree_->width[node] >= model_->floor) entryOf[node] = entries.add({});
    }
    const auto below = [&](NodeId node) -> Below& { return entries[entryOf[node]]; };
    Column<NodeId, NodeId> causeOf(tree_->parent.size(), kNone<NodeId>);
    for (const NodeId node : childrenFirst(tree_->parent)) {
      if (entryOf[node] == 0) continue;
      Below own = below(node);
      const bool isCarried =
          own.growth >= kCarries * growthOf(node) && (own.count == 1 || own.base < 0.5 * tree_->base.total[node]);
      const bool isOneChild = own.mostOfChild >= kCarries * growthOf(node);
      const bool isUniform =
          own.count > 1 && own.base >= 0.5 * tree_->base.total[node] && own.mostRatio <= 1.3 * own.leastRatio;
      if ((isUniform || (!isCarried && !isOneChild)) && isGrowth(verdictOf(node), growthOf(node))) {
        causeOf[node] = node;
        const double base = tree_->base.total[node];
        const double ratio = base > 0 ? tree_->total[node] / base : std::numeric_limits<double>::max();
        own =
            below(node) = {.count = 1, .growth = growthOf(node), .base = base, .leastRatio = ratio, .mostRatio = ratio};
      }
      Below& above = below(tree_->parent[node]);
      above = {.count = above.count + own.count,
               .growth = above.growth + own.growth,
               .base = above.base + own.base,
               .leastRatio = std::min(above.leastRatio, own.leastRatio),
               .mostRatio = std::max(above.mostRatio, own.mostRatio),
               .mostOfChild = own.count > 0 ? std::max(above.mostOfChild, growthOf(node)) : above.mostOfChild};
    }
    for (const NodeId node : parentsFirst(tree_->parent)) {
      if (causeOf[tree_->parent[node]] != kNone<NodeId>) causeOf[node] = causeOf[tree_->parent[node]];
      if (causeOf[node] == node) causes_.push_back(node);
    }
    return causeOf;
  }

  // Names the regression after the smallest function that explains the growth, wherever in the subtree it is called.
  void addCause(NodeId cause, std::span<const NodeId> subtree) {
    Column<GroupId, BaseAndNew> totals(groupCount_);
    for (const NodeId node : subtree) {
      if (isOutermost_[node] != 0 || node == cause) add(totals[tree_->group[node]], totalOf(node));
    }
    GroupId function = tree_->group[cause];
    for (const NodeId node : subtree) {
      const BaseAndNew& total = totals[tree_->group[node]];
      if (model_->growthOf(total) >= kCarries * growthOf(cause) && total.next <= totals[function].next &&
          model_->judge(total, tree_->group[node]) != Verdict::Noise)
        function = tree_->group[node];
    }
    addRow(function, subtree, model_->growthOf(totals[function]), verdictOf(cause));
  }

  // Adds the functions that grew under so many callers that no single call stands out.
  void addScattered(const Column<NodeId, NodeId>& causeOf) {
    Column<GroupId, BaseAndNew> selfs(groupCount_, {.isSelf = true});
    for (const NodeId node : parentsFirst(tree_->parent)) {
      const bool hasSelf = tree_->self[node] != 0 || tree_->base.self[node] != 0;
      if (hasSelf && causeOf[node] == kNone<NodeId>) add(selfs[tree_->group[node]], selfOf(node));
    }
    for (const GroupId group : selfs.ids()) {
      const Verdict verdict = model_->judge(selfs[group], group);
      if (!isGrowth(verdict, model_->growthOf(selfs[group]))) continue;
      std::vector<NodeId> calls;
      for (const NodeId node : parentsFirst(tree_->parent)) {
        if (tree_->group[node] == group && causeOf[node] == kNone<NodeId>) calls.push_back(node);
      }
      addRow(group, calls, model_->growthOf(selfs[group]), verdict);
    }
  }

  void addRow(GroupId function, std::span<const NodeId> nodes, double growth, Verdict verdict) {
    NodeId call = kNone<NodeId>;
    for (const NodeId node : nodes) {
      if (tree_->group[node] == function && (call == kNone<NodeId> || growthOf(node) > growthOf(call))) call = node;
    }
    Regression row{.function = function,
                   .path = pathTo(largestSelfGrowthUnder(call)),
                   .depth = pathTo(call).size(),
                   .growth = growth,
                   .verdict = verdict};
    const auto same = std::ranges::find(rows_, function, &Regression::function);
    if (same == rows_.end()) return rows_.push_back(std::move(row));
    const double both = same->growth + growth;
    if (growth > same->growth) *same = std::move(row);
    same->growth = both;
  }

  NodeId largestSelfGrowthUnder(NodeId top) const {
    NodeId best = top;
    for (std::vector<NodeId> pending = {top}; !pending.empty();) {
      const NodeId node = pending.back();
      pending.pop_back();
      if (model_->growthOf(selfOf(node)) > model_->growthOf(selfOf(best))) best = node;
      std::ranges::copy(tree_->children()[indexOf(node)], std::back_inserter(pending));
    }
    return best;
  }

  std::vector<GroupId> pathTo(NodeId node) const { return groupsDownTo(*tree_, node); }

  static void add(BaseAndNew& sum, BaseAndNew value) {
    sum = {.base = sum.base + value.base, .next = sum.next + value.next, .isSelf = value.isSelf};
  }

  const CallTree* tree_;
  size_t groupCount_;
  const NoiseModel* model_;
  Column<NodeId, uint8_t> isOutermost_;
  std::vector<NodeId> causes_; // in order
  std::vector<Regression> rows_;
};

} // namespace

std::unique_ptr<CallTree> withTrampolinesInCallers(const CallTree& recorded, const Grouping& grouping) {
  GroupFlags isCharged;
  for (const GroupId group : grouping.names.ids()) isCharged.add(isTrampoline(grouping.names[group]) ? 1 : 0);
  if (std::ranges::max(isCharged) == 0) return nullptr;
  auto charged = std::make_unique<CallTree>(recorded);
  CallTree& tree = *charged;
  for (NodeValues* const values : {static_cast<NodeValues*>(&tree), &tree.base}) {
    if (values->self.empty()) continue;
    for (const NodeId node : childrenFirst(tree.parent)) {
      if (isCharged[tree.group[node]] == 0 || tree.parent[node] == kRoot<NodeId>) continue;
      values->total[node] -= values->self[node];
      values->self[tree.parent[node]] += std::exchange(values->self[node], 0);
    }
  }
  return charged;
}

std::vector<Regression> findRegressions(const CallTree& tree, const Grouping& grouping, const NoiseModel& model) {
  const std::unique_ptr<CallTree> charged = withTrampolinesInCallers(tree, grouping);
  return RegressionFinder(charged ? charged.get() : &tree, grouping.names.size(), &model).find();
}

} // namespace flamelet
