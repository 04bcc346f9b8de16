#include "read/common/call_paths.h"

#include "base/function_ref.h"
#include "base/sort.h"

#include <cmath>
#include <numeric>

namespace flamelet {
namespace {

// Fills a table whose rows and columns have these sums. Both are in ascending order. A cell gets its proportional share
// if that is at least `least`. The rest goes from the smallest rows to the columns in the order of `fillOrder`.
void fillTable(std::vector<double> rows, std::vector<double> columns, std::span<const size_t> fillOrder, double least,
               FunctionRef<size_t, size_t, double> setCell) {
  const double total = std::accumulate(rows.begin(), rows.end(), 0.0);
  const std::vector<double> wholeColumns = columns;
  const auto fill = [&](size_t row, size_t column, double amount) {
    if (amount <= 0) return;
    rows[row] -= amount;
    columns[column] -= amount;
    setCell(row, column, amount);
  };
  for (size_t row = 0; row < rows.size(); ++row) {
    const double share = rows[row] / total;
    for (size_t column = columns.size(); column-- > 0;) {
      if (share * wholeColumns[column] < least) break;
      fill(row, column, std::min({std::floor(share * wholeColumns[column]), rows[row], columns[column]}));
    }
  }
  size_t row = 0;
  for (const size_t column : fillOrder) {
    while (columns[column] > 0 && row < rows.size()) {
      fill(row, column, std::min(rows[row], columns[column]));
      if (rows[row] <= 0) ++row;
    }
  }
}

} // namespace

PathEstimator::PathEstimator(const CallOrder* order, SampleLog* log)
    : order_(order), log_(log), arrivals_(order->head.size()) {}

bool PathEstimator::isOverBudget() const {
  return log_->builder().stacks().size() > 2'000'000 + (8 * order_->outlets.size());
}

StackId PathEstimator::truncatedRoot() {
  log_->warnings().add("dense-call-graph",
                       "The call graph has too many paths. Small ones lost their callers and are under [truncated], so "
                       "self values are exact, but some totals are low.");
  return log_->builder().stacks().child(kRoot<StackId>, log_->builder().frameNamed(kTruncatedName));
}

void PathEstimator::addPaths(const CallFlow& flow, size_t metric) {
  leastShared_ = 0;
  for (const double amount : flow.asRoot) leastShared_ += amount / 10'000;
  for (const VertexId vertex : order_->vertices) {
    if (flow.asRoot[vertex] > 0) arrivals_[vertex].push_back({.amount = flow.asRoot[vertex]});
    // All that enters a cycle has arrived by the time that its head is reached.
    for (const VertexId member : order_->members[indexOf(vertex)]) {
      if (flow.detour[member] > 0) takeDetour(member, flow.detour[member]);
    }
    passOn(vertex, flow, metric);
  }
}

// One for each stack, the smallest first.
PathEstimator::Arrivals PathEstimator::takeArrivals(VertexId vertex) {
  Arrivals all = std::exchange(arrivals_[vertex], {});
  sortStably(all, {}, &Arrival::callers);
  Arrivals joined;
  for (const Arrival& arrival : all) {
    if (joined.empty() || joined.back().callers != arrival.callers) joined.push_back({.callers = arrival.callers});
    joined.back().amount += arrival.amount;
  }
  sortStably(joined, {}, &Arrival::amount);
  constexpr size_t kKeptOverBudget = 4;
  if (joined.size() <= kKeptOverBudget + 1 || !isOverBudget()) return joined;
  Arrivals kept(joined.end() - kKeptOverBudget, joined.end());
  kept.push_back({.callers = truncatedRoot()});
  for (size_t index = 0; index + kKeptOverBudget < joined.size(); ++index) kept.back().amount += joined[index].amount;
  sortStably(kept, {}, &Arrival::amount);
  return kept;
}

void PathEstimator::takeDetour(VertexId member, double amount) {
  const VertexId head = order_->head[member];
  const Arrivals arrivals = takeArrivals(member);
  double left = 0;
  for (const Arrival& arrival : arrivals) left += arrival.amount;
  for (Arrival arrival : arrivals) {
    const double part = std::min({std::ceil(amount * (arrival.amount / left)), arrival.amount, amount});
    left -= arrival.amount;
    amount -= part;
    if (arrival.amount > part)
      arrivals_[member].push_back({.callers = arrival.callers, .amount = arrival.amount - part});
    if (part <= 0) continue;
    // Over the budget, the functions between are left out.
    for (VertexId at = member; at != head; at = isOverBudget() ? head : order_->outlets[order_->towardHead[at]].callee)
      arrival.callers = log_->builder().stacks().child(arrival.callers, order_->outlets[order_->towardHead[at]].frame);
    arrivals_[head].push_back({.callers = arrival.callers, .amount = part});
  }
}

void PathEstimator::passOn(VertexId vertex, const CallFlow& flow, size_t metric) {
  const Arrivals arrivals = takeArrivals(vertex);
  std::vector<double> rows(arrivals.size());
  std::ranges::transform(arrivals, rows.begin(), &Arrival::amount);
  const std::span<const OutletId> all = order_->from[indexOf(vertex)];
  std::vector<OutletId> outlets(all.begin(), all.end());
  sortStably(outlets, {}, [&](OutletId id) { return flow.values[id]; });
  std::vector<double> columns(outlets.size());
  std::ranges::transform(outlets, columns.begin(), [&](OutletId id) { return flow.values[id]; });
  // Small arrivals end here as self if they can, and small calls are made by the largest arrival. Both save stacks.
  std::vector<size_t> fillOrder;
  for (const bool isCall : {false, true}) {
    for (size_t column = outlets.size(); column-- > 0;) {
      if (order_->outlets[outlets[column]].isCall() == isCall) fillOrder.push_back(column);
    }
  }
  fillTable(std::move(rows), std::move(columns), fillOrder, leastShared_,
            [&](size_t row, size_t column, double amount) {
              const Outlet& outlet = order_->outlets[outlets[column]];
              const StackId stack = log_->builder().stacks().child(arrivals[row].callers, outlet.frame);
              if (!outlet.isCall()) return addSelf(stack, metric, amount);
              arrivals_[outlet.callee].push_back({.callers = stack, .amount = amount});
            });
}

void PathEstimator::addSelf(StackId stack, size_t metric, double amount) {
  const SampleId sample = samples_.intern(stack);
  if (indexOf(sample) == log_->size()) log_->addSample(stack, kRoot<LabelSetId>);
  Column<SampleId, double>& values = log_->metrics()[metric].values;
  values.resize(log_->size());
  values[sample] += amount;
}

} // namespace flamelet
