#include "query/search.h"

#include "base/text.h"

#include <algorithm>

namespace flamelet {
namespace {

bool isAscii(char byte) { return static_cast<uint8_t>(byte) < 0x80; }

} // namespace

std::string quotedForPattern(std::string_view literal) {
  std::string quoted;
  for (const char byte : literal) {
    if (std::string_view("\\.+*?()|[]{}^$").contains(byte)) quoted += '\\';
    quoted += byte;
  }
  return quoted;
}

Matcher asciiMatcher(std::string_view literal) {
  return [needle = lowerCased(literal), lowered = std::string()](std::string_view name) mutable {
    if (lowered.size() < name.size() + simd::kPadding) lowered.resize(name.size() + simd::kPadding);
    name.copy(lowered.data(), name.size());
    for (size_t at = 0; at < name.size(); at += simd::kWidth) {
      simd::Bytes bytes = simd::load(&lowered[at]);
      bytes |= (bytes >= 'A') & (bytes <= 'Z') & ('a' - 'A');
      std::memcpy(&lowered[at], &bytes, sizeof bytes);
    }
    return std::string_view(lowered.data(), name.size()).contains(needle);
  };
}

bool isPattern(std::string_view query) {
  if (query.ends_with("/i")) query.remove_suffix(1);
  return query.size() > 2 && query.starts_with('/') && query.ends_with('/');
}

Result<Matcher> compileSearch(std::string_view query, const PatternCompiler& patterns) {
  if (isPattern(query))
    return patterns({.source = query.substr(1, query.rfind('/') - 1), .ignoreCase = query.ends_with('i')});
  if (std::ranges::all_of(query, isAscii)) return asciiMatcher(query);
  // Uses the regex engine for non-ASCII text, so that the core needs no Unicode case tables.
  return patterns({.source = quotedForPattern(query), .ignoreCase = true});
}

Hits hitsOf(const Column<NodeId, NodeId>& parents, Column<NodeId, uint8_t> isHit) {
  Column<NodeId, uint32_t> own(parents.size());
  std::ranges::copy(isHit, own.begin());
  return {.isHit = std::move(isHit), .inSubtree = subtreeSums(parents, std::move(own))};
}

Hits searchCallTree(const CallTree& tree, const Column<GroupId, uint8_t>& isMatch) {
  Column<NodeId, uint8_t> isHit(tree.parent.size());
  Column<NodeId, uint8_t> isCovered(tree.parent.size());
  double covered = 0;
  for (const NodeId node : parentsFirst(tree.parent)) {
    isCovered[node] = isCovered[tree.parent[node]];
    if (isMatch[tree.group[node]] == 0 || tree.width[node] <= 0) continue;
    isHit[node] = 1;
    if (std::exchange(isCovered[node], 1) == 0) covered += tree.width[node];
  }
  Hits hits = hitsOf(tree.parent, std::move(isHit));
  hits.covered = covered;
  return hits;
}

} // namespace flamelet
