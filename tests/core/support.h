#pragma once

#include "base/numbers.h"
#include "base/text.h"
#include "query/function_table.h"
#include "read/loader.h"
#include "session/questions.h"

#include <doctest/doctest.h>

#include <random>
#include <regex>
#include <stdexcept>

namespace flamelet {

using doctest::Contains;

inline constexpr size_t kAtOnce = SIZE_MAX;

// The product's engine is in the shell, and tests/node covers it.
inline Result<Matcher> compileWithStdRegex(const Pattern& pattern) try {
  const std::regex regex(std::string(pattern.source), pattern.ignoreCase ? std::regex::icase : std::regex::ECMAScript);
  return [regex, wholeText = pattern.wholeText](std::string_view text) {
    return wholeText ? std::regex_match(text.begin(), text.end(), regex)
                     : std::regex_search(text.begin(), text.end(), regex);
  };
} catch (const std::regex_error&) {
  return badRequest("broken pattern");
}

template <class Value> Value orFail(Result<Value> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

template <class Value> std::vector<Value> listOf(const PlainVector<Value>& values) {
  return {values.begin(), values.end()};
}

inline Result<void> feedAll(auto& target, std::string_view bytes, size_t chunkSize) {
  while (!bytes.empty()) {
    const std::string_view chunk = bytes.substr(0, chunkSize);
    std::ranges::copy(chunk, target.inbox(chunk.size()).begin());
    if (Result<void> fed = target.feed(chunk.size()); !fed) return fed;
    bytes.remove_prefix(chunk.size());
  }
  return {};
}

inline Result<Document> tryLoad(std::string_view bytes, size_t chunkSize = kAtOnce, std::string name = "test") {
  Loader loader(std::move(name), compileWithStdRegex);
  return feedAll(loader, bytes, chunkSize).and_then([&] { return loader.finish(); });
}

inline Document load(std::string_view bytes, size_t chunkSize = kAtOnce) { return orFail(tryLoad(bytes, chunkSize)); }

inline doctest::String refusalOf(std::string_view bytes, size_t chunkSize = kAtOnce) {
  const Result<Document> document = tryLoad(bytes, chunkSize);
  return document ? "it was read" : document.error().message.c_str();
}

inline Profile profileOf(std::string_view bytes, size_t chunkSize = kAtOnce) {
  return std::move(*load(bytes, chunkSize).content.profile);
}

inline std::unique_ptr<Session> sessionOf(std::string_view bytes, size_t chunkSize = kAtOnce) {
  auto session = std::make_unique<Session>(compileWithStdRegex);
  session->beginFile("test");
  orFail(feedAll(*session, bytes, chunkSize));
  orFail(session->endFile());
  orFail(session->open());
  return session;
}

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

inline std::unique_ptr<Session> sessionOfAll(const NamedFiles& files, size_t baseCount = 0) {
  auto session = std::make_unique<Session>(compileWithStdRegex);
  for (const auto& [name, bytes] : files) {
    session->beginFile(name);
    orFail(feedAll(*session, bytes, kAtOnce));
    orFail(session->endFile());
  }
  orFail(session->open(baseCount));
  return session;
}

// Asks as the shell does, and returns the reply as JSON.
inline std::string answerOf(Session& session, std::string_view question, const auto&... arguments) {
  std::string list;
  for (const std::string& json : std::vector<std::string>{toJson(arguments)...})
    list += (list.empty() ? "" : ",") + json;
  return orFail(ask(session, question, concat('[', list, ']')));
}

inline Result<std::string> applyState(Session& session, std::string_view state) {
  return parseViewState(state)
      .and_then([&](ViewState&& parsed) { return session.screen().apply(std::move(parsed)); })
      .transform(toJson<Applied>);
}

inline Pane& paneOf(Session& session) { return session.screen().get()->pane(); }

// One line a sample, in the file's order, with a value for each metric.
inline std::string showSamples(const Profile& profile) {
  constexpr std::array<std::string_view, kFrameKinds> kKinds = {"", " [k]", " [j]", " [i]", " [w]", " [b]"};
  std::string text;
  for (const SampleId sample : profile.samples.stack.ids()) {
    std::string line;
    for (StackId at = profile.samples.stack[sample]; at != kRoot<StackId>; at = profile.stacks.parent[at]) {
      const Frame& frame = profile.frames[profile.stacks.frame[at]];
      line.insert(0, concat(profile.strings[profile.functions[frame.function].name],
                            kKinds[static_cast<size_t>(frame.kind)], line.empty() ? "" : " > "));
    }
    text += line + " =";
    for (const Metric& metric : profile.metrics) text += ' ' + exactText(metric.values[sample]);
    text += '\n';
  }
  return text;
}

inline std::string showWarnings(const Warnings& warnings) {
  std::string text;
  for (const Warning& warning : warnings.list())
    text += concat(text.empty() ? "" : ", ", warning.code, ' ', warning.count);
  return text;
}

// A profile with what is worked out from its default metric.
struct Analysed {
  explicit Analysed(std::string_view bytes) : profile(profileOf(bytes)) {}

  Profile profile;
  Grouping grouping = groupFrames(profile, GroupBy::Raw);
  StackTree stacks = stacksOf(profile, grouping);
  CallTree tree = buildCallTree(profile, stacks, profile.metrics[profile.defaultMetric].values);

  std::string_view nameOf(NodeId node) const {
    return node == kRoot<NodeId> ? "all" : grouping.names[tree.group[node]];
  }
};

inline std::vector<FunctionRow> functionTable(const CallTree& tree, const Grouping& grouping) {
  std::vector<FunctionRow> rows = functionCosts(tree, grouping.names.size());
  sortBySelf(rows, grouping);
  return rows;
}

// `name self/total`, a line each.
inline std::string showTable(std::string_view bytes) {
  const Analysed analysed(bytes);
  std::string text;
  for (const FunctionRow& row : functionTable(analysed.tree, analysed.grouping)) {
    text += concat(analysed.grouping.names[row.group], ' ', exactText(row.self), '/', exactText(row.total), '\n');
  }
  return text;
}

// The same numbers for the same seed on every platform, which the standard's distributions do not promise.
class Dice {
public:
  explicit Dice(uint32_t seed) : engine_(seed) {}
  uint32_t below(size_t limit) { return static_cast<uint32_t>(engine_() % limit); }

private:
  std::mt19937 engine_;
};

inline std::string randomFolded(Dice& dice, int lines) {
  std::string text;
  for (int line = 0; line < lines; ++line) {
    for (uint32_t depth = 1 + dice.below(7); depth > 0; --depth) {
      // Lengths on both sides of a SIMD register, and names that are prefixes of one another.
      text += concat(std::string(1 + (5 * dice.below(5)), 'f'), dice.below(3) == 0 ? "x" : "", depth > 1 ? ";" : " ");
    }
    text += concat(1 + dice.below(50), '\n');
  }
  return text;
}

} // namespace flamelet
