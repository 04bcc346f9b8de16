#include "trace/squeezed_time.h"

#include "base/sort.h"

namespace flamelet {
namespace {

std::vector<Interval> gapsUnder(const SpanTree& tree, NodeId top, Interval extent) {
  std::vector<Interval> kept;
  for (const NodeId node : idRange<NodeId>(indexOf(top), indexOf(tree.end[top]))) {
    if (!tree.isTimed(node)) continue;
    const auto [from, to] = tree.times[node];
    const bool isLeaf = indexOf(tree.end[node]) == indexOf(node) + 1;
    kept.push_back({.from = from, .to = isLeaf ? to : from});
    kept.push_back({.from = to, .to = to});
  }
  sortStably(kept, {}, &Interval::from);
  std::vector<Interval> gaps;
  int64_t reached = extent.from;
  for (const auto& [from, to] : kept) {
    if (from > reached) gaps.push_back({.from = reached, .to = from});
    reached = std::max(reached, to);
  }
  return gaps;
}

} // namespace

SqueezedTime::SqueezedTime(const SpanTree& tree, NodeId top, Interval extent) {
  constexpr size_t kMostGaps = 500;
  // A gap is squeezed if it is over a 25th of what would be left, and is then drawn as a 50th of that, or less.
  constexpr int64_t kLong = 25;
  constexpr int64_t kDrawn = 50;
  std::vector<Interval> gaps = gapsUnder(tree, top, extent);
  sortStably(gaps, std::greater{}, &Interval::length);
  size_t squeezed = 0;
  int64_t rest = extent.length();
  int64_t left = rest;
  for (size_t index = 0; index < std::min(gaps.size(), kMostGaps); ++index) {
    left -= gaps[index].length();
    if (gaps[index].length() <= std::max<int64_t>(left / kLong, 1)) continue;
    squeezed = index + 1;
    rest = left;
  }
  gaps.resize(squeezed);
  sortStably(gaps, {}, &Interval::from);
  // All of them together get a fifth of the axis at most.
  const int64_t width = std::max<int64_t>(rest / std::max(kDrawn, 4 * static_cast<int64_t>(squeezed)), 1);
  for (const Interval gap : gaps) {
    const int64_t from = (*this)(gap.from);
    gaps_.push_back({.real = gap, .drawn = {.from = from, .to = from + width}});
  }
}

int64_t SqueezedTime::operator()(int64_t time) const {
  const auto next = std::ranges::upper_bound(gaps_, time, {}, [](const Gap& gap) { return gap.real.from; });
  if (next == gaps_.begin()) return time;
  const auto& [real, drawn] = *(next - 1);
  if (time >= real.to) return drawn.to + (time - real.to);
  const double share = static_cast<double>(time - real.from) / static_cast<double>(real.length());
  return drawn.from + static_cast<int64_t>(share * static_cast<double>(drawn.length()));
}

} // namespace flamelet
