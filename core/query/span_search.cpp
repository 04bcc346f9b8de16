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

// A search for `key=value`. The key may lack its start, as `status_code` does, and the value may be any part.
class KeyAndValue {
public:
  explicit KeyAndValue(std::string_view query) {
    const size_t equals = query.find('=');
    key_ = comparable(unquoted(query.substr(0, equals)));
    value_ = comparable(unquoted(withoutPrefix(query.substr(equals + 1), "=")));
  }

  bool operator()(std::string_view key, std::string_view value) const {
    if (key.size() < key_.size() || !std::ranges::equal(key.substr(key.size() - key_.size()), key_, {}, toLower))
      return false;
    const std::string text = comparable(value);
    // 404 is not a part of 1404.
    const auto splitsNumber = [&](size_t at) { return at > 0 && isDigit(text[at - 1]) && isDigit(text[at]); };
    size_t at = text.find(value_);
    while (at != std::string::npos && splitsNumber(at)) at = text.find(value_, at + 1);
    return at != std::string::npos;
  }

private:
  static std::string_view unquoted(std::string_view text) {
    text = trim(text);
    return startsWithAny(text, {"\"", "'"}) ? withoutSuffix(text.substr(1), text.substr(0, 1)) : text;
  }

  static std::string comparable(std::string_view text) { return lowerCased(onOneLine(text)); }

  std::string key_;
  std::string value_;
};

using PairTest = std::function<bool(std::string_view key, std::string_view value)>;

class SpanSearcher {
public:
  SpanSearcher(const Traces* traces, std::span<const SpanId> spans)
      : traces_(traces), spans_(spans), found_{.isMatch = std::vector<uint8_t>(spans.size())} {}

  SpanMatches& found() { return found_; }

  // Runs the matcher once for each distinct `service: operation`.
  void markByName(const Matcher& matches) {
    Interner<uint32_t, uint64_t> names;
    std::vector<bool> answers;
    mark([&](SpanId span) -> bool {
      if (hasBlankName(*traces_, span)) return matches(frameNameOf(*traces_, span));
      const uint32_t name = names.intern(pairOf(serviceOf(*traces_, span), traces_->spans.name[span]));
      if (name == answers.size()) answers.push_back(matches(frameNameOf(*traces_, span)));
      return answers[name];
    });
  }

  void markById(std::string_view query) {
    const bool mayBeHex =
        query.size() >= 6 && query.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
    mark([&](SpanId span) {
      return (mayBeHex || traces_->spans.spelling[span] != kNone<StringId>) &&
             matchesId(spellingOf(*traces_, span), query);
    });
  }

  void markByValue(const Matcher& matches) {
    const auto test = [&](std::string_view /*key*/, std::string_view value) { return matches(value); };
    mark([&](SpanId span) { return anyPair(traces_->spans.details, span, test); });
  }

  void markByPair(const Search& search) {
    const bool hasEquals = search.query.contains('=');
    const bool isRegex = isPattern(search.query);
    const KeyAndValue hasParts(search.query);
    AskedOnce askOnce(&search.matches);
    std::string pair;
    const auto test = [&](std::string_view key, std::string_view value) {
      pair.assign(key).append("=").append(value);
      return isRegex ? askOnce(pair) : search.matches(pair) || (hasEquals && hasParts(key, value));
    };
    // `error=` and `error` are not meant to find `span.error=false`.
    markWhere(test, hasEquals && !search.query.ends_with('='));
  }

  void markWhere(const PairTest& test, bool testsNoError) {
    Column<ResourceId, uint8_t> ofResource;
    for (const ResourceId resource : traces_->resources.service.ids()) {
      const std::string_view service = traces_->strings[traces_->resources.service[resource]];
      const bool isFound = test("service.name", service) || test("service", service) ||
                           anyPair(traces_->resources.details, resource, test);
      ofResource.add(isFound ? 1 : 0);
    }
    const auto& spans = traces_->spans;
    mark([&](SpanId span) {
      const bool isError = spans.isError[span] != 0;
      return ofResource[spans.resource[span]] != 0 ||
             ((isError || testsNoError) && test("span.error", isError ? "true" : "false")) ||
             test("span.kind", kSpanKindNames[static_cast<size_t>(spans.kind[span])]) ||
             anyPair(spans.details, span, test);
    });
  }

private:
  void mark(const std::predicate<SpanId> auto& isMatch) {
    for (size_t index = 0; index < spans_.size(); ++index) {
      if (found_.isMatch[index] == 0 && isMatch(spans_[index])) found_.isMatch[index] = 1;
    }
  }

  template <class Id> bool anyPair(const DetailLog<Id>& details, Id owner, const auto& test) const {
    bool isFound = false;
    details.each(owner, [&](const Detail& detail) {
      if (isFound) return;
      // Zipkin's tag `error` is read as the status message.
      if (detail.kind == DetailKind::StatusMessage)
        isFound = test("span.status", detail.text) || test("error", detail.text);
      if (detail.kind == DetailKind::Attribute || detail.kind == DetailKind::EventAttribute)
        isFound = test(traces_->strings[detail.key], detail.text);
    });
    return isFound;
  }

  const Traces* traces_;
  std::span<const SpanId> spans_;
  SpanMatches found_;
};

} // namespace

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

SpanMatches matchClauses(const Traces& traces, std::span<const SpanId> spans, const std::vector<Clause>& clauses,
                         const PatternCompiler& patterns) {
  SpanMatches all{.isMatch = std::vector<uint8_t>(spans.size(), 1)};
  for (const Clause& clause : clauses) {
    const Result<Matcher> matches = valueTest(Profile{}, clause, patterns);
    if (!matches) return {.isMatch = std::vector<uint8_t>(spans.size())};
    SpanSearcher searcher(&traces, spans);
    searcher.markWhere(
        [&](std::string_view key, std::string_view value) { return key == clause.key && (*matches)(value); }, true);
    const uint8_t passing = isNegative(clause.relation) ? 0 : 1;
    for (size_t index = 0; index < spans.size(); ++index) {
      if (searcher.found().isMatch[index] != passing) all.isMatch[index] = 0;
    }
  }
  return all;
}

SpanMatches matchSpans(const Traces& traces, std::span<const SpanId> spans, const Search& search) {
  SpanSearcher searcher(&traces, spans);
  SpanMatches& found = searcher.found();
  searcher.markByName(search.matches);
  if (search.query.contains('=')) searcher.markByPair(search);
  if (isPattern(search.query) || search.query.contains('=')) return std::move(found);

  searcher.markById(search.query);
  searcher.markByValue(search.matches);
  if (!found.hasAny()) searcher.markByPair(search);
  found.isLoose = !found.hasAny();
  if (found.isLoose) searcher.markByName([&](std::string_view name) { return matchesLoosely(name, search.query); });
  return std::move(found);
}

} // namespace flamelet
