#include "query/span_search.h"

#include "base/hash_index.h"

namespace flamelet {
namespace {

// Caches a matcher's result for each distinct text, because regular expressions are slow.
class AskedOnce {
public:
  explicit AskedOnce(const Matcher* matches) : matches_(matches), answers_(1, 0) {}

  bool operator()(std::string_view text) {
    const StringId id = texts_.intern(text);
    if (indexOf(id) == answers_.size()) answers_.add((*matches_)(text) ? 1 : 0);
    return answers_[id] != 0;
  }

private:
  const Matcher* matches_;
  StringPool texts_;
  Column<StringId, uint8_t> answers_;
};

void markByName(const SpanTree& tree, const Matcher& matches, Column<NodeId, uint8_t>& isMatch) {
  NameMatcher hasName(tree.traces, &matches);
  for (const NodeId node : parentsFirst(tree.parent)) isMatch[node] |= hasName(tree.span[node]) ? 1U : 0U;
}

void markByAttribute(const SpanTree& tree, const Search& search, Column<NodeId, uint8_t>& isMatch) {
  const Traces& traces = *tree.traces;
  AskedOnce askOnce(&search.matches);
  std::string pair;
  bool isFound = false;
  const auto test = [&](std::string_view key, std::string_view value) {
    if (isFound) return;
    pair.assign(key).append("=").append(value);
    isFound = isPattern(search.query) ? askOnce(pair) : search.matches(pair);
  };
  const auto testDetail = [&](const Detail& detail) {
    if (detail.kind == DetailKind::StatusMessage) test("span.status", detail.text);
    if (detail.kind == DetailKind::Attribute || detail.kind == DetailKind::EventAttribute)
      test(traces.strings[detail.key], detail.text);
  };
  Column<ResourceId, uint8_t> ofResource;
  for (const ResourceId resource : traces.resources.service.ids()) {
    test("service.name", traces.strings[traces.resources.service[resource]]);
    traces.resources.details.each(resource, testDetail);
    ofResource.add(std::exchange(isFound, false) ? 1 : 0);
  }
  for (const NodeId node : parentsFirst(tree.parent)) {
    const SpanId span = tree.span[node];
    isFound = ofResource[traces.spans.resource[span]] != 0;
    if (tree.isError(node) || search.query.contains('=')) test("span.error", tree.isError(node) ? "true" : "false");
    test("span.kind", kSpanKindNames[static_cast<size_t>(traces.spans.kind[span])]);
    traces.spans.details.each(span, testDetail);
    if (isFound) isMatch[node] = 1;
  }
}

// Accepts `key="value"` as `key=value`, since people are used to typing selectors.
Search withoutQuotes(const Search& search) {
  if (isPattern(search.query) || !search.query.contains("=\"")) return search;
  std::string query = search.query;
  query.erase(query.find("=\"") + 1, 1);
  if (query.ends_with('"')) query.pop_back();
  return {.query = query, .matches = asciiMatcher(query)};
}

} // namespace

bool NameMatcher::operator()(SpanId span) {
  const uint32_t name = names_.intern(pairOf(serviceOf(*traces_, span), traces_->spans.name[span]));
  if (name == answers_.size()) answers_.push_back((*matches_)(frameNameOf(*traces_, span)));
  return answers_[name];
}

bool matchesLoosely(std::string_view name, std::string_view query) {
  std::string_view rest = name;
  for (const char wanted : query) {
    if (isSpace(wanted)) {
      rest = name;
      continue;
    }
    const size_t at = std::ranges::find(rest, toLower(wanted), toLower) - rest.begin();
    if (at == rest.size()) return false;
    rest.remove_prefix(at + 1);
  }
  return true;
}

bool matchesId(std::string_view id, std::string_view query) {
  constexpr size_t kShortestStart = 6;
  if (query.size() < std::min(kShortestStart, id.size()) || query.empty()) return false;
  return std::ranges::equal(id.substr(0, query.size()), query, {}, toLower, toLower);
}

SpanMatches matchSpans(const SpanTree& tree, const Search& search) {
  SpanMatches found{.isMatch = Column<NodeId, uint8_t>(tree.parent.size())};
  markByName(tree, search.matches, found.isMatch);
  if (search.query.contains('=')) markByAttribute(tree, withoutQuotes(search), found.isMatch);
  if (isPattern(search.query) || search.query.contains('=')) return found;

  const std::string_view query = trim(search.query);
  const Traces& traces = *tree.traces;
  const bool mayBeHex =
      query.size() >= 6 && query.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
  for (const NodeId node : parentsFirst(tree.parent)) {
    const bool isHex = traces.spans.spelling[tree.span[node]] == kNone<StringId>;
    if ((mayBeHex || !isHex) && matchesId(spellingOf(traces, tree.span[node]), query)) found.isMatch[node] = 1;
  }
  const auto hasAny = [&] { return std::ranges::find(found.isMatch, 1) != found.isMatch.end(); };
  if (!hasAny()) markByAttribute(tree, search, found.isMatch);
  if (hasAny()) return found;
  found.isLoose = true;
  markByName(tree, [&](std::string_view name) { return matchesLoosely(name, query); }, found.isMatch);
  return found;
}

} // namespace flamelet
