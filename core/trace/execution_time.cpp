#include "trace/execution_time.h"

#include "base/sort.h"

#include <algorithm>

namespace flamelet {
namespace {

struct Edge {
  int64_t time;
  NodeId node;
};

// The running total that a span would have if it had shared in every slice so far. Whole nanoseconds are kept apart
// from fractions, so a span that never shares a slice gets an exact integer.
struct Meter {
  int64_t whole = 0;
  double fraction = 0;

  double since(Meter earlier) const {
    return static_cast<double>(whole - earlier.whole) + (fraction - earlier.fraction);
  }
};

// One pass over the starts and ends. A span reads the meter when it begins and stops sharing, so a slice costs the
// same however many spans share it.
class Sweep {
public:
  explicit Sweep(const SpanTree* tree) : tree_(tree), states_(tree->parent.size()) {
    result_.ns.resize(states_.size());
    result_.gapNs.resize(states_.size());
    result_.backgroundNs.resize(states_.size());
  }

  ExecutionTime run() && {
    std::vector<Edge> starts;
    std::vector<Edge> ends;
    for (const NodeId node : parentsFirst(tree_->parent)) {
      if (tree_->isTimed(node)) starts.push_back({.time = tree_->times[node].from, .node = node});
      if (tree_->runs(node)) ends.push_back({.time = tree_->times[node].to, .node = node});
    }
    for (std::vector<Edge>* edges : {&starts, &ends}) sortStably(*edges, {}, &Edge::time);
    auto end = ends.begin();
    for (auto start = starts.begin(); start != starts.end() || end != ends.end();) {
      if (start == starts.end() || (end != ends.end() && end->time <= start->time)) {
        advanceTo(end->time);
        setRunning((end++)->node, false);
        continue;
      }
      if (sharing_ == 0 && start->time > now_) giveGap({start, starts.end()});
      advanceTo(start->time);
      if (tree_->runs(start->node)) setRunning(start->node, true);
      ++start;
    }
    return std::move(result_);
  }

private:
  struct State {
    Meter since;
    uint32_t runningChildren = 0;
    bool isRunning = false;

    bool shares() const { return isRunning && runningChildren == 0; }
  };

  bool isAfterRoot() const { return tree_->isTimed(tree_->longestRoot) && now_ >= tree_->times[tree_->longestRoot].to; }

  // The root's end is an edge, so no slice lies on both sides of it.
  void advanceTo(int64_t time) {
    if (!atRootEnd_ && isAfterRoot()) atRootEnd_ = meter_;
    if (sharing_ > 0) {
      meter_.whole += (time - now_) / sharing_;
      meter_.fraction += static_cast<double>((time - now_) % sharing_) / static_cast<double>(sharing_);
    }
    now_ = time;
  }

  void giveGap(std::span<const Edge> starts) {
    NodeId next = starts.front().node;
    for (const Edge& edge : starts) {
      if (edge.time != starts.front().time) break;
      if (tree_->span[edge.node] < tree_->span[next]) next = edge.node;
    }
    const int64_t length = starts.front().time - now_;
    const NodeId parent = tree_->parent[next];
    if (!tree_->isTimed(parent) || tree_->times[parent].from > now_) {
      result_.idleNs += length;
      return;
    }
    result_.gapNs[parent] += length;
    result_.ns[parent] += static_cast<double>(length);
    if (isAfterRoot()) result_.backgroundNs[parent] += static_cast<double>(length);
  }

  void setRunning(NodeId node, bool isRunning) {
    change(node, [&](State& state) { state.isRunning = isRunning; });
    change(tree_->parent[node], [&](State& state) { isRunning ? ++state.runningChildren : --state.runningChildren; });
  }

  void change(NodeId node, const std::invocable<State&> auto& edit) {
    State& state = states_[node];
    const bool shared = state.shares();
    edit(state);
    if (shared == state.shares()) return;
    sharing_ += shared ? -1 : 1;
    if (shared) {
      const double share = meter_.since(state.since);
      result_.ns[node] += share;
      if (atRootEnd_) result_.backgroundNs[node] += std::min(share, meter_.since(*atRootEnd_));
    }
    state.since = meter_;
  }

  const SpanTree* tree_;
  Column<NodeId, State> states_;
  ExecutionTime result_;
  Meter meter_;
  std::optional<Meter> atRootEnd_;
  int64_t now_ = 0;
  int64_t sharing_ = 0;
};

} // namespace

ExecutionTime executionTimeOf(const SpanTree& tree) { return Sweep(&tree).run(); }

} // namespace flamelet
