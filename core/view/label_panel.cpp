#include "view/label_panel.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/utf8.h"
#include "query/label_ranges.h"
#include "query/selector.h"
#include "write/quantities.h"

#include <set>

namespace flamelet {
namespace {

constexpr size_t kValuesShown = 30;
constexpr size_t kLongestValueShown = 300;

struct Bar {
  std::string label;
  double total = 0;
  double ofFunction = 0;
  std::vector<Clause> clauses;
};

bool holdsIgnoringCase(std::string_view text, std::string_view part) {
  return part.empty() || !std::ranges::search(text, part, {}, toLower, toLower).empty();
}

double totalOf(const LabelTotals& label, std::string_view value) {
  const auto found = std::ranges::find(label.values, value, &LabelValueTotal::value);
  return found == label.values.end() ? 0 : found->total;
}

// Only those that hold the filter, and of those the first few; `matching` is how many there were.
std::vector<Bar> barsOf(const Profile& profile, const LabelTotals& label, const LabelTotals& ofFunction,
                        std::string_view filter, size_t& matching) {
  const std::string key(label.key);
  const std::optional<std::string_view> unit = filter.empty() ? quantityUnitOf(profile, label) : std::nullopt;
  std::vector<Bar> bars;
  if (unit) {
    const std::vector<LabelRange> own = rangesOf(ofFunction);
    for (const auto& [from, to, total] : rangesOf(label)) {
      const auto twin = std::ranges::find(own, from, &LabelRange::from);
      bars.push_back({.label = concat(quantityText(from, *unit), " to under ", quantityText(to, *unit)),
                      .total = total,
                      .ofFunction = twin == own.end() ? 0 : twin->total,
                      .clauses = {{.key = key, .relation = Relation::AtLeast, .value = exactText(from)},
                                  {.key = key, .relation = Relation::Below, .value = exactText(to)}}});
    }
  }
  matching = bars.size();
  for (const auto& [value, total] : label.values) {
    const bool isListed = unit ? value.empty() : holdsIgnoringCase(value, filter) || holdsIgnoringCase(key, filter);
    if (!isListed || (++matching > kValuesShown && !value.empty())) continue;
    bars.push_back({.label = std::string(value),
                    .total = total,
                    .ofFunction = totalOf(ofFunction, value),
                    .clauses = {{.key = key, .value = std::string(value)}}});
  }
  return bars;
}

// For spans: who has a label.
struct Holding {
  double requests = 0;
  TraceId lastTrace = kNone<TraceId>;
  StringId service = kNone<StringId>; // Empty if there are several
};

class Holdings {
public:
  explicit Holdings(const Analysis& analysis) : profile_(analysis.profile) {
    if (!profile_->isOfSpans()) return;
    const auto& [stacks, labels, recordings, traces, time] = profile_->samples;
    for (const Label& label : profile_->labels) placeOf_.add(places_.intern(pairOf(label.key, label.value)));
    holdings_.resize(places_.size());
    for (const SampleId sample : stacks.ids()) {
      if (analysis.isChosen[sample] == 0) continue;
      const StringId service =
          profile_->functions[profile_->frames[profile_->stacks.frame[stacks[sample]]].function].file;
      for (LabelSetId set = labels[sample]; set != kRoot<LabelSetId>; set = profile_->labelSets.parent[set]) {
        Holding& holding = holdings_[placeOf_[profile_->labelSets.label[set]]];
        if (std::exchange(holding.lastTrace, traces[sample]) != traces[sample]) ++holding.requests;
        holding.service = holding.service == kNone<StringId> || holding.service == service ? service : StringId::Empty;
      }
    }
  }

  Holding of(const Bar& bar) const {
    const Clause& clause = bar.clauses.front();
    const uint32_t place =
        places_.find(pairOf(profile_->strings.find(clause.key), profile_->strings.find(clause.value)));
    return bar.clauses.size() > 1 || place == kNone<uint32_t> ? Holding{} : holdings_[place];
  }

private:
  const Profile* profile_;
  Interner<uint32_t, uint64_t> places_;
  Column<LabelId, uint32_t> placeOf_;
  std::vector<Holding> holdings_;
};

// A payment host is compared with the other payment hosts, not with every span that ran somewhere else.
std::vector<Clause> restOf(const Profile& profile, const Clause& clause, const Holding& holding) {
  std::vector<Clause> clauses = {oppositeOf(clause)};
  if (holding.requests == 0 || startsWithAny(clause.key, {"trace.", "span.background"}) ||
      isOneOf(clause.key, {"service.name", "file"}))
    return clauses;
  clauses.push_back(oppositeOf({.key = clause.key}));
  if (holding.service != StringId::Empty)
    clauses.push_back({.key = "service.name", .value = std::string(profile.strings[holding.service])});
  return clauses;
}

std::string withClauses(Selector selector, const std::vector<Clause>& clauses) {
  for (const Clause& clause : clauses) {
    std::erase_if(selector.clauses, [&](const Clause& old) { return textOf(old) == textOf(clause); });
    selector.clauses.push_back(clause);
  }
  return textOf(selector);
}

std::string withoutClause(Selector selector, size_t index) {
  selector.clauses.erase(selector.clauses.begin() + static_cast<ptrdiff_t>(index));
  return textOf(selector);
}

// Keys while a key is being typed, and then that key's values.
std::vector<Entry> completionsOf(const Profile& profile, std::string_view text) {
  const size_t start = text.find_last_of("{,") + 1;
  const std::string_view typed = trimStart(text.substr(start));
  const std::string_view before = text.substr(0, text.size() - typed.size());
  const size_t sign = typed.find_first_of("=!<>~");
  const std::string_view key = trim(typed.substr(0, sign));
  const std::string_view valuePart =
      sign == std::string_view::npos ? ""
                                     : typed.substr(std::min(typed.find_first_not_of("=!<>~ \"", sign), typed.size()));
  std::set<std::string> options;
  for (const Label& label : profile.labels) {
    const std::string_view own = profile.strings[label.key];
    if (options.size() == kValuesShown) break;
    if (sign == std::string_view::npos) {
      const std::string clause = textOf(Clause{.key = std::string(own)});
      if (holdsIgnoringCase(own, key)) options.insert(clause.substr(0, clause.size() - 2));
    } else if (own == key && holdsIgnoringCase(profile.strings[label.value], valuePart)) {
      const Relation relation = typed[sign] == '!' ? Relation::NotEqual : Relation::Equal;
      options.insert(textOf(
          Clause{.key = std::string(own), .relation = relation, .value = std::string(profile.strings[label.value])}));
    }
  }
  std::vector<Entry> completions;
  completions.reserve(options.size());
  for (const std::string& option : options) completions.push_back({.label = option, .text = concat(before, option)});
  return completions;
}

} // namespace

std::string labelPanel(Study& study, std::string_view function, std::string_view filter) {
  const Analysis& analysis = study.analysis();
  const Profile& profile = *analysis.profile;
  const Selector current = parseSelector(analysis.query.selector).value_or(Selector{});
  // In a comparison the bars are the new side's, so that is what a value and the rest divide.
  const Selector side =
      parseSelector(analysis.query.comparison.value_or(Comparison{}).next.selector).value_or(Selector{});
  const FunctionRow* const row = function.empty() ? nullptr : study.rowOf(analysis.grouping.names.find(function));
  const std::vector<LabelTotals> ofFunction =
      row == nullptr ? std::vector<LabelTotals>()
                     : labelTotals(profile, metricUnder(analysis, analysis.metric, row->group));
  const Holdings holdings(analysis);
  JsonWriter json;
  json.objects(labelTotals(profile, analysis.metric), [&](const LabelTotals& label) {
    const auto twin = std::ranges::find(ofFunction, label.key, &LabelTotals::key);
    size_t matching = 0;
    const std::vector<Bar> bars =
        barsOf(profile, label, twin == ofFunction.end() ? LabelTotals{} : *twin, filter, matching);
    json.field("key", label.key);
    json.field("more", matching > bars.size() ? countText(matching - bars.size(), "more value") : "");
    json.key("values").objects(bars, [&](const Bar& bar) {
      const Holding holding = holdings.of(bar);
      const Clause opposite = oppositeOf(bar.clauses.front());
      json.field("label", shortened(bar.label, kLongestValueShown));
      json.field("figure", study.figure(bar.total));
      json.field("ofFunction", row == nullptr
                                   ? std::nullopt
                                   : std::optional(figureOf(bar.ofFunction, analysis.metric.unit, row->total)));
      const double shown = row == nullptr ? bar.total : bar.ofFunction;
      json.field("each",
                 holding.requests == 0 || shown == 0 ? "" : concat(study.text(shown / holding.requests), " a request"));
      json.field("only", withClauses(current, bar.clauses));
      // A selector has no "or", so it cannot say what is outside a range.
      json.key("rest");
      if (bar.clauses.size() > 1) return json.value(std::nullopt);
      json.object([&] {
        json.field("excluded", withClauses(current, {opposite}));
        json.field("base", withClauses(side, restOf(profile, bar.clauses.front(), holding)));
        json.field("new", withClauses(side, bar.clauses));
      });
    });
  });
  return std::move(json).take();
}

std::string selectorAdvice(const Profile& profile, std::string_view text, const PatternCompiler& patterns) {
  const SelectorResult<Selector> selector = parseSelector(text);
  const auto matched =
      selector.and_then([&](const Selector& parsed) { return matchLabelSets(profile, parsed, patterns); });
  return jsonObject([&](JsonWriter& json) {
    json.field("completions", completionsOf(profile, text));
    json.field("metric", selector ? selector->metric : "");
    json.field("clauses", selector ? textOf(Selector{.clauses = selector->clauses}) : "");
    json.key("fault");
    if (matched) return json.value(std::nullopt);
    const SelectorFault& fault = matched.error();
    json.object([&] {
      json.field("message", fault.message);
      json.field("before", text.substr(0, fault.offset));
      json.field("after", text.substr(fault.offset));
      json.field("repaired",
                 fault.unknownClause.transform([&](size_t index) { return withoutClause(*selector, index); }));
    });
  });
}

} // namespace flamelet
