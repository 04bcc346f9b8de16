#include "query/search.h"

#include "base/hash_index.h"
#include "base/text.h"

#include <algorithm>

namespace flamelet {
namespace {

bool isAscii(char byte) { return static_cast<uint8_t>(byte) < 0x80; }

std::string quotedForPattern(std::string_view literal) {
  std::string quoted;
  for (const char byte : literal) {
    if (std::string_view("\\.+*?()|[]{}^$").contains(byte)) quoted += '\\';
    quoted += byte;
  }
  return quoted;
}

Matcher asciiMatcher(std::string_view literal) {
  std::string needle(literal);
  std::ranges::transform(needle, needle.begin(), toLower);
  return [needle, lowered = std::string()](std::string_view name) mutable {
    lowered.resize(name.size());
    std::ranges::transform(name, lowered.begin(), [](char byte) { return toLower(byte); });
    return lowered.contains(needle);
  };
}

Hits hitsWhere(const Column<NodeId, NodeId>& parents, const std::predicate<NodeId> auto& isHit) {
  Hits hits{.isHit = Column<NodeId, uint8_t>(parents.size()), .inSubtree = Column<NodeId, uint32_t>(parents.size())};
  for (const NodeId node : parentsFirst(parents)) hits.inSubtree[node] = hits.isHit[node] = isHit(node) ? 1 : 0;
  hits.inSubtree = subtreeSums(parents, std::move(hits.inSubtree));
  return hits;
}

double unionLength(std::vector<std::pair<int64_t, int64_t>> intervals) {
  std::ranges::sort(intervals);
  int64_t length = 0;
  int64_t reached = 0;
  for (const auto& [start, end] : intervals) {
    length += std::max(end, reached) - std::max(start, reached);
    reached = std::max(end, reached);
  }
  return static_cast<double>(length);
}

} // namespace

Result<Matcher> compileSearch(std::string_view query, const PatternCompiler& patterns) {
  const bool ignoreCase = query.ends_with("/i");
  const std::string_view slashed = query.substr(0, query.size() - (ignoreCase ? 1 : 0));
  if (slashed.size() > 2 && slashed.starts_with('/') && slashed.ends_with('/')) {
    return patterns({.source = slashed.substr(1, slashed.size() - 2), .ignoreCase = ignoreCase});
  }
  if (std::ranges::all_of(query, isAscii)) return asciiMatcher(query);
  // The pattern engine has Unicode's case tables, so the core need not.
  return patterns({.source = quotedForPattern(query), .ignoreCase = true});
}

Hits searchCallTree(const CallTree& tree, const Column<GroupId, uint8_t>& isMatch) {
  Hits hits =
      hitsWhere(tree.parent, [&](NodeId node) { return isMatch[tree.group[node]] != 0 && tree.width[node] > 0; });
  Column<NodeId, uint8_t> isCovered(tree.parent.size());
  for (const NodeId node : parentsFirst(tree.parent)) {
    const uint8_t isUnderHit = isCovered[tree.parent[node]];
    isCovered[node] = isUnderHit | hits.isHit[node];
    if (isCovered[node] != isUnderHit) hits.covered += tree.width[node];
  }
  return hits;
}

Hits searchSpans(const Traces& traces, const SpanTree& tree, const Matcher& matches) {
  Interner<uint32_t, uint64_t> names;
  std::vector<bool> isMatch;
  std::vector<std::pair<int64_t, int64_t>> intervals;
  Hits hits = hitsWhere(tree.parent, [&](NodeId node) {
    const SpanId span = tree.span[node];
    const uint32_t name =
        names.intern((uint64_t{indexOf(serviceOf(traces, span))} << 32U) | indexOf(traces.spans.name[span]));
    if (name == isMatch.size()) isMatch.push_back(matches(frameNameOf(traces, span)));
    if (isMatch[name]) intervals.emplace_back(traces.spans.startNs[span], traces.spans.endNs[span]);
    return static_cast<bool>(isMatch[name]);
  });
  hits.covered = unionLength(std::move(intervals));
  return hits;
}

} // namespace flamelet
