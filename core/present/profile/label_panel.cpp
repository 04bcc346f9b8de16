#include "present/profile/label_panel.h"

#include "base/numbers.h"
#include "base/sort.h"
#include "base/text.h"
#include "base/utf8.h"
#include "present/profile/selector_advice.h"
#include "query/label_ranges.h"
#include "query/selector.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

constexpr size_t kKeysOnPage = 50;
constexpr size_t kValuesShown = 30;
constexpr size_t kLongestValueInSelector = 20'000;
constexpr size_t kLongestValueShown = 300;

struct Bar {
  std::string label;
  double total = 0;
  double ofFunction = 0;
  std::vector<Clause> clauses;
};

double totalOf(const LabelTotals& label, std::string_view value) {
  const auto found = std::ranges::find(label.values, value, &LabelValueTotal::value);
  return found == label.values.end() ? 0 : found->total;
}

// The first few values that contain the filter. `matching` is set to how many there are in all.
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
    const bool isListed =
        unit ? value.empty() : containsIgnoringCase(value, filter) || containsIgnoringCase(key, filter);
    if (!isListed || (++matching > kValuesShown && !value.empty())) continue;
    bars.push_back({.label = std::string(value),
                    .total = total,
                    .ofFunction = totalOf(ofFunction, value),
                    .clauses = {{.key = key, .value = std::string(value)}}});
  }
  return bars;
}

// For spans: how many requests have a label, and in which service.
struct Holding {
  double requests = 0;
  TraceId lastTrace = kNone<TraceId>;
  StringId service = kNone<StringId>; // Empty if there are several
};

class Holdings {
public:
  explicit Holdings(const QueryResult& result) : profile_(result.profile) {
    if (!profile_->isOfSpans()) return;
    const auto& [stacks, labels, recordings, traces, time, span] = profile_->samples;
    for (const Label& label : profile_->labels) placeOf_.add(places_.intern(pairOf(label.key, label.value)));
    holdings_.resize(places_.size());
    for (const SampleId sample : stacks.ids()) {
      if (result.isChosen[sample] == 0) continue;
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
      isOneOf(clause.key, {"service.name", kFileKey}))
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

bool passesFilter(const LabelTotals& label, std::string_view filter) {
  return containsIgnoringCase(label.key, filter) || std::ranges::any_of(label.values, [&](const LabelValueTotal& one) {
           return containsIgnoringCase(one.value, filter);
         });
}

// Where there are several pages, the keys that cover the most come first, or a key for each id would bury them.
std::optional<LabelPaging> keepOnePage(std::vector<LabelTotals>& labels, size_t first) {
  const size_t count = labels.size();
  if (count <= kKeysOnPage) return std::nullopt;
  std::vector<std::pair<double, uint32_t>> order;
  for (const LabelTotals& label : labels) {
    double covered = 0;
    for (const auto& [value, total] : label.values) covered += value.empty() ? 0 : std::abs(total);
    order.emplace_back(-covered, order.size());
  }
  sortStably(order);
  first = std::min(first, count - 1) / kKeysOnPage * kKeysOnPage;
  const size_t end = std::min(first + kKeysOnPage, count);
  std::vector<LabelTotals> page;
  for (size_t rank = first; rank < end; ++rank) page.push_back(std::move(labels[order[rank].second]));
  labels = std::move(page);
  const auto number = [](size_t rank) { return fullQuantityText(static_cast<double>(rank), ""); };
  return LabelPaging{.text = concat("Keys ", number(first + 1), " to ", number(end), " of ", number(count),
                                    ", by how much they cover"),
                     .previous = first == 0 ? std::nullopt : std::optional(first - kKeysOnPage),
                     .following = end == count ? std::nullopt : std::optional(end)};
}

} // namespace

LabelPage labelPanel(ProfilePresenter& presenter, std::string_view function, std::string_view filter, size_t firstKey) {
  filter = trim(filter);
  const QueryResult& result = presenter.result();
  const Profile& profile = *result.profile;
  const Selector current = parseSelector(result.query.selector).value_or(Selector{});
  // In a comparison the bars are the new side's, so that is what a value and the rest divide.
  const Selector side =
      parseSelector(result.query.comparison.value_or(Comparison{}).next.selector).value_or(Selector{});
  const FunctionRow* const row = function.empty() ? nullptr : presenter.rowOf(result.grouping.find(function));
  const std::vector<LabelTotals> ofFunction =
      row == nullptr ? std::vector<LabelTotals>()
                     : labelTotals(profile, metricUnder(result, result.metric, row->group));
  const Holdings holdings(result);
  const auto valueOf = [&](const Bar& bar) {
    const Holding holding = holdings.of(bar);
    const double shown = row == nullptr ? bar.total : bar.ofFunction;
    LabelValue value{.label = shortened(bar.label, kLongestValueShown), .figure = presenter.figure(bar.total)};
    if (row != nullptr) value.ofFunction = figureOf(bar.ofFunction, result.metric.unit, row->total);
    if (holding.requests != 0 && shown != 0)
      value.each = concat(presenter.text(shown / holding.requests), " a request");
    if (bar.label.size() > kLongestValueInSelector) return value;
    value.only = withClauses(current, bar.clauses);
    if (bar.clauses.size() > 1) return value;
    value.rest = {.excluded = withClauses(current, {oppositeOf(bar.clauses.front())}),
                  .base = withClauses(side, restOf(profile, bar.clauses.front(), holding)),
                  .next = withClauses(side, bar.clauses)};
    return value;
  };
  std::vector<LabelTotals> labels = labelTotals(profile, result.metric);
  LabelPage page{.hasLabels = !labels.empty()};
  std::erase_if(labels, [&](const LabelTotals& label) { return !passesFilter(label, filter); });
  page.paging = keepOnePage(labels, firstKey);
  for (const LabelTotals& label : labels) {
    const auto twin = std::ranges::find(ofFunction, label.key, &LabelTotals::key);
    size_t matching = 0;
    const std::vector<Bar> bars =
        barsOf(profile, label, twin == ofFunction.end() ? LabelTotals{} : *twin, filter, matching);
    LabelKey& key = page.keys.emplace_back(LabelKey{.key = std::string(label.key)});
    if (matching > bars.size()) key.more = countText(matching - bars.size(), "more value");
    for (const Bar& bar : bars) key.values.push_back(valueOf(bar));
  }
  return page;
}

} // namespace flamelet
