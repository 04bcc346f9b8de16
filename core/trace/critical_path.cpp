#include "trace/critical_path.h"

#include "base/sort.h"

#include <algorithm>

namespace flamelet {
namespace {

using Stretch = CriticalPath::Stretch;

// Lists the children, clipped to their parent, latest end first. Ties go to the earliest start, since the parent waited
// longest for that one.
void listAwaitedChildren(const SpanTree& tree, const Stretch& parent, std::vector<Stretch>& children) {
  const auto kindOf = [&](NodeId node) { return tree.traces->spans.kind[tree.span[node]]; };
  children.clear();
  tree.eachChild(parent.node, [&](NodeId child) {
    const Interval clipped{.from = std::max(tree.times[child].from, parent.times.from),
                           .to = std::min(tree.times[child].to, parent.times.to)};
    const bool isMessage = kindOf(parent.node) == SpanKind::Producer && kindOf(child) == SpanKind::Consumer;
    if (tree.isTimed(child) && clipped.length() > 0 && !isMessage)
      children.push_back({.times = clipped, .node = child});
  });
  sortStably(children, {},
             [](const Stretch& child) { return std::tuple(-child.times.to, child.times.from, child.node); });
}

} // namespace

CriticalPath criticalPathOf(const SpanTree& tree) {
  CriticalPath path{.ns = Column<NodeId, int64_t>(tree.parent.size())};
  if (!tree.runs(tree.longestRoot)) return path;
  struct Step {
    Stretch stretch;
    bool isOwn = false; // the span's own time, and not still to be divided among its children
  };
  // The latest is pushed first, so stretches come off in order.
  std::vector<Step> pending = {{.stretch = {.times = tree.times[tree.longestRoot], .node = tree.longestRoot}}};
  std::vector<Stretch> children;
  while (!pending.empty()) {
    const auto [stretch, isOwn] = pending.back();
    pending.pop_back();
    if (isOwn) {
      path.ns[stretch.node] += stretch.times.length();
      path.stretches.push_back(stretch);
      continue;
    }
    int64_t cursor = stretch.times.to;
    const auto keepBackTo = [&](int64_t time) {
      if (time < cursor)
        pending.push_back({.stretch = {.times = {.from = time, .to = cursor}, .node = stretch.node}, .isOwn = true});
    };
    listAwaitedChildren(tree, stretch, children);
    for (const Stretch& child : children) {
      if (child.times.to > cursor) continue;
      keepBackTo(child.times.to);
      pending.push_back({.stretch = child});
      cursor = child.times.from;
    }
    keepBackTo(stretch.times.from);
  }
  return path;
}

} // namespace flamelet
