#include "compare/transitions.h"

#include "aggregate/span_labels.h"
#include "present/trace/trace_list.h"
#include "query/search.h"
#include "query/selector.h"
#include "query/totals.h"

namespace flamelet {
namespace {

bool hasKey(std::string_view selector, std::string_view key) {
  return std::ranges::any_of(clausesOf(selector), [&](const Clause& clause) { return clause.key == key; });
}

// Removes the clauses that `isTaken` accepts, and returns them. The text keeps its spelling if there are none.
std::vector<Clause> takeClauses(std::string& text, const std::function<bool(const Clause&)>& isTaken) {
  Selector rest = parseSelector(text).value_or(Selector{});
  std::vector<Clause> taken;
  for (const Clause& clause : std::exchange(rest.clauses, {}))
    (isTaken(clause) ? taken : rest.clauses).push_back(clause);
  if (!taken.empty()) text = textOf(rest);
  return taken;
}

void addClauses(std::string& text, const std::vector<Clause>& clauses) {
  if (clauses.empty()) return;
  Selector selector = parseSelector(text).value_or(Selector{});
  selector.clauses.insert(selector.clauses.end(), clauses.begin(), clauses.end());
  text = textOf(selector);
}

// Where a label tells a file's sides apart, takes the clauses on it out of the query. They say which side is new.
std::vector<Clause> takeSideClauses(const OpenFiles& files, Query& query) {
  const std::string ofNewSide = files.sides.value_or(Comparison{}).next.selector;
  const auto isOnSides = [&](const Clause& clause) { return hasKey(ofNewSide, clause.key); };
  std::vector<Clause> clauses = takeClauses(query.selector, isOnSides);
  if (clauses.empty() && query.comparison) clauses = takeClauses(query.comparison->next.selector, isOnSides);
  return clauses.empty() ? clausesOf(ofNewSide) : clauses;
}

void takeNewMetric(Query& query) {
  if (query.comparison && query.comparison->next.metric) query.metric = query.comparison->next.metric;
}

bool hasSamples(const Profile& profile, const Side& side, std::string_view selector, const PatternCompiler& patterns) {
  const Result<SampleFlags> isChosen = samplesOf(profile, side, selector, patterns);
  return isChosen && std::ranges::contains(*isChosen, 1);
}

// Removes and returns the clauses with which `passes` would fail, trying them in order.
std::vector<Clause> takeEmptyingClauses(std::string& selector, const std::function<bool(std::string_view)>& passes) {
  Selector kept;
  return takeClauses(selector, [&](const Clause& clause) {
    kept.clauses.push_back(clause);
    if (passes(textOf(kept))) return false;
    kept.clauses.pop_back();
    return true;
  });
}

// Keeps the state's trace if its file is still shown, and else moves to the longest trace that is.
void keepTraceInView(ViewState& state, QueryCache& cache, std::string_view fileFilter) {
  if (cache.traces() == nullptr || cache.hasProfile()) return;
  TraceSet& set = *cache.traces();
  const auto shown = tracesPassing(set, state, fileFilter, cache.patterns());
  const Result<TraceId> trace = set.find(state.trace);
  if (!shown || shown->empty() || (trace && std::ranges::contains(*shown, *trace, &TraceSummary::id))) return;
  state.trace = spellingOf(set.traces(), shown->front()->id);
  resetScope(state, Scope::Trace);
}

} // namespace

NewSide newSideOf(const OpenFiles& files, ViewState state, const PatternCompiler& patterns) {
  const std::vector<std::string>& names = files.recordings;
  std::vector<uint8_t> passesFilter(names.size(), 1);
  const auto isOnRecordings = [&](const Clause& clause) {
    const Result<Matcher> test = valueTest(Profile{}, clause, patterns);
    // The samples may have a `file` label of their own.
    if (clause.key != kFileKey || names.size() == 1 || !test || std::ranges::none_of(names, *test)) return false;
    for (size_t index = 0; index < names.size(); ++index) {
      if ((*test)(names[index]) == isNegative(clause.relation)) passesFilter[index] = 0;
    }
    return true;
  };
  const bool isFiltered = !takeClauses(state.query.selector, isOnRecordings).empty();
  if (state.query.comparison) takeClauses(state.query.comparison->next.selector, isOnRecordings);

  std::vector<std::string> chosen = state.query.comparison.value_or(Comparison{}).next.files;
  if (chosen.empty()) chosen = state.query.files;
  state.query.files.clear();
  if (chosen.empty() && !isFiltered) chosen = files.sides.value_or(Comparison{}).next.files;
  const auto isChosen = [&](size_t index) { return chosen.empty() || std::ranges::contains(chosen, names[index]); };
  NewSide side{.state = std::move(state)};
  for (size_t index = 0; index < names.size(); ++index) {
    const size_t input = files.inputOfRecording[index];
    const bool isKept = files.baseRecordings == 0 || isChosen(index);
    if (isKept && (side.inputs.empty() || side.inputs.back() != input)) side.inputs.push_back(input);
  }
  size_t position = 0;
  for (size_t index = 0; index < names.size(); ++index) {
    if (!std::ranges::binary_search(side.inputs, files.inputOfRecording[index])) continue;
    if (isChosen(index) && passesFilter[index] != 0) side.recordings.push_back(position);
    ++position;
  }
  const std::vector<size_t> kept = side.inputs;
  for (size_t input = 0; input < files.served.size(); ++input) {
    if (std::ranges::any_of(files.served[input], [&](size_t other) { return std::ranges::binary_search(kept, other); }))
      side.inputs.push_back(input);
  }
  return side;
}

ViewState endComparison(const OpenFiles& files, QueryCache& cache, NewSide side) {
  Query& query = side.state.query;
  takeNewMetric(query);
  const std::vector<Clause> clauses = takeSideClauses(files, query);
  std::string pattern;
  for (const size_t index : side.recordings) {
    if (index < files.recordings.size())
      pattern += concat(pattern.empty() ? "" : "|", quotedForPattern(files.recordings[index]));
  }
  Selector ofFiles;
  const bool isOfSome = !pattern.empty() && side.recordings.size() < files.recordings.size();
  // The chart of a series shows which of its recordings are chosen.
  for (const size_t index : side.recordings) {
    if (isOfSome && cache.isSeries() && index < files.recordings.size()) query.files.push_back(files.recordings[index]);
  }
  if (query.comparison && query.comparison->next.span) query.span = query.comparison->next.span;
  if (isOfSome && !cache.isSeries())
    ofFiles.clauses.push_back(
        {.key = std::string(kFileKey), .relation = Relation::Matches, .value = std::move(pattern)});
  addClauses(query.selector, clauses);
  addClauses(query.selector, ofFiles.clauses);
  query.comparison.reset();
  // Without an id the state shows the longest trace, which is another one if its file was closed.
  if (!side.state.trace) resetScope(side.state, Scope::Trace);
  keepTraceInView(side.state, cache, textOf(ofFiles));
  return std::move(side.state);
}

ViewState compareWithBase(const OpenFiles& files, QueryCache& cache, NewSide side) {
  ViewState& state = side.state;
  Query& query = state.query;
  takeNewMetric(query);
  const std::vector<Clause> ofOwnSide = takeSideClauses(files, query);
  const Comparison opened = files.sides.value_or(Comparison{});
  Comparison sides = query.comparison.value_or(Comparison{});
  sides.base = opened.base;
  // The base has no samples of this side's span.
  query.span.reset();
  sides.next = {.selector = sides.next.selector, .range = sides.next.range};
  addClauses(sides.next.selector, ofOwnSide);
  for (const size_t index : side.recordings) {
    if (files.baseRecordings + index < files.recordings.size())
      sides.next.files.push_back(files.recordings[files.baseRecordings + index]);
  }
  if (sides.next.files.empty()) sides.next = opened.next;

  // Merging keeps only the metrics and the times that every file has.
  const Profile& profile = cache.profileFor({.query = query, .correctsSkew = state.correctsSkew, .split = state.split});
  if (!findMetric(profile, query.metric)) query.metric.reset();
  if (profile.chronology == Chronology::None) query.range = sides.next.range = std::nullopt;
  addClauses(sides.next.selector, takeEmptyingClauses(query.selector, [&](std::string_view selector) {
               return hasSamples(profile, sides.base, selector, cache.patterns());
             }));
  query.comparison = std::move(sides);
  if (infoOf(state.view).subject != Subject::Profile) {
    state.view = ViewKind::Flame;
    state.selection = {};
    resetScope(state, Scope::Table);
  }
  state.zoom = {};
  if (!state.trace) resetScope(state, Scope::Trace);
  keepTraceInView(state, cache, "");
  return std::move(state);
}

Result<Division> divide(const Profile& profile, const Query& query, std::string base, std::string next,
                        const PatternCompiler& patterns) {
  const Side shown = query.comparison.value_or(Comparison{}).next;
  Division division{.selector = query.selector, .compare = {.base = shown, .next = shown}};
  division.compare.base.selector = std::move(base);
  division.compare.next.selector = std::move(next);
  Comparison& sides = division.compare;
  const auto hasBothSides = [&](std::string_view selector) {
    return hasSamples(profile, sides.base, selector, patterns) && hasSamples(profile, sides.next, selector, patterns);
  };

  // The rest of a value that is already the new side would inherit that very value.
  if (!hasBothSides("")) {
    takeClauses(sides.base.selector, [&](const Clause& clause) {
      return std::ranges::any_of(clausesOf(shown.selector),
                                 [&](const Clause& old) { return textOf(old) == textOf(clause); });
    });
  }
  if (!hasBothSides("")) {
    const Side& empty = hasSamples(profile, sides.base, "", patterns) ? sides.next : sides.base;
    return badRequest(concat("There is nothing to compare: no sample", query.comparison ? " on the new side" : "",
                             " matches ", empty.selector, '.'));
  }

  // A filter on the list of traces finds traces, and must not hide spans of the two that were picked. A range of
  // durations would skew the latency bands even where it leaves some of each.
  const bool isOfTwoTraces = hasKey(sides.next.selector, kTraceIdKey);
  const bool isByLatency = hasKey(sides.next.selector, kTraceLatencyKey);
  takeClauses(division.selector, [&](const Clause& clause) {
    return (isOfTwoTraces && clause.key != kFileKey) || (isByLatency && clause.key == kTraceDurationKey);
  });
  takeEmptyingClauses(division.selector, hasBothSides);
  return division;
}

} // namespace flamelet
