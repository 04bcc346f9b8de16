#include "present/profile/profile_presenter.h"

#include "base/text.h"
#include "diff/request_spread.h"
#include "text/quantities.h"

namespace flamelet {

Result<std::unique_ptr<ProfilePresenter>> ProfilePresenter::of(const Profile& profile, const Query& query,
                                                               const PatternCompiler& patterns,
                                                               const ProfilePresenter* earlier) {
  return runQuery(profile, query, patterns, earlier == nullptr ? nullptr : &earlier->result())
      .and_then([&](QueryResult&& result) -> Result<std::unique_ptr<ProfilePresenter>> {
        if (!result.base) return std::make_unique<ProfilePresenter>(std::move(result), std::nullopt, patterns);
        return compareSides(result, patterns).transform([&](Diff&& diff) {
          return std::make_unique<ProfilePresenter>(std::move(result), std::move(diff), patterns);
        });
      });
}

ProfilePresenter::ProfilePresenter(QueryResult result, std::optional<Diff> diff, PatternCompiler patterns)
    : result_(std::move(result)), diff_(std::move(diff)), patterns_(std::move(patterns)),
      counts_(diff_ ? diff_->recordings : Diff{}.recordings),
      colors_(result_.profile, &result_.grouping, result_.tree) {
  if (isPerRequest()) counts_ = countRequests(result_);
}

Path ProfilePresenter::pathOf(std::span<const GroupId> groups) const {
  Path path;
  for (const GroupId group : groups) path.emplace_back(nameOf(group));
  return path;
}

const std::vector<FunctionRow>& ProfilePresenter::functions(size_t needed) const {
  if (!functions_) {
    const size_t groups = result_.grouping.names.size();
    functions_ = functionCosts(result_.tree, groups);
    addOwnCosts(*functions_, result_.tree, ownersOf(result_.tree, result_.origins()), groups);
  }
  if (needed > sortedRows_) {
    constexpr size_t kFirstPages = 200;
    sortedRows_ = needed <= kFirstPages ? kFirstPages : SIZE_MAX;
    sortBySelf(*functions_, result_.grouping, sortedRows_);
  }
  return *functions_;
}

const FunctionRow* ProfilePresenter::rowOf(GroupId group) const {
  const auto row = std::ranges::find(functions(0), group, &FunctionRow::group);
  return row == functions(0).end() ? nullptr : &*row;
}

uint8_t ProfilePresenter::colorOf(GroupId group) {
  const bool isByOrigin = coloring_ == Coloring::Origin && !result_.profile->isOfSpans();
  return isByOrigin ? kOriginColors[static_cast<size_t>(result_.origins().of(group))] : colors_.of(group);
}

std::string_view ProfilePresenter::colorKeyOf(GroupId group) const {
  return coloring_ == Coloring::Origin ? wordFor(result_.origins().of(group)) : colors_.familyOf(group);
}

std::string ProfilePresenter::text(double value) const { return quantityText(value, result_.metric.unit); }

bool ProfilePresenter::hasBothSides() const {
  const auto hasFrames = [](const NodeValues& side) {
    return std::ranges::any_of(side.self | std::views::drop(1), [](double self) { return self != 0; });
  };
  return hasFrames(result_.tree) && hasFrames(result_.tree.base);
}

const Causes& ProfilePresenter::causes() const {
  if (!causes_) causes_ = diff_ && hasBothSides() ? causesOf(result_, *diff_, patterns_) : Causes();
  return *causes_;
}

Verdict ProfilePresenter::judge(BaseAndNew value, GroupId group) const {
  return diff_ ? diff_->noise.judge(value, group) : Verdict::Noise;
}

Verdict ProfilePresenter::judgeFunction(BaseAndNew value, GroupId group) const {
  const Verdict verdict = judge(value, group);
  if (verdict != Verdict::Noise) return verdict;
  for (const Cause& cause : growthOf(value) > 0 ? causes().regressions : causes().improvements) {
    const bool isOfCallee = std::ranges::contains(cause.callees, group);
    if ((cause.function == group || isOfCallee) && growthOf(value) / cause.growth >= 0.5) return cause.verdict;
  }
  return verdict;
}

Figure ProfilePresenter::baseFigure(double value) const {
  return figureFor(counts_.base, value, result_.tree.base.total[kRoot<NodeId>]);
}

// The percentage is of the scaled base, the same as for --fail-above.
Figure ProfilePresenter::changeFigure(BaseAndNew value) const {
  const double growth = growthOf(value);
  Figure figure = figureFor(counts_.next, growth, result_.tree.baseScale * result_.tree.base.total[kRoot<NodeId>]);
  if (growth <= 0) return figure;
  figure.text.insert(0, "+");
  if (!figure.share.empty() && !figure.share.starts_with('<')) figure.share.insert(0, "+");
  return figure;
}

uint8_t ProfilePresenter::changeColor(BaseAndNew value, GroupId group) const {
  const Verdict verdict = judge(value, group);
  if (verdict == Verdict::Noise) return kNeutralColor;
  const double before = result_.tree.baseScale * value.base;
  const double least = std::min(before, value.next);
  const double most = std::max(before, value.next);
  const int strength = verdict == Verdict::Unknown ? 0 : (most >= 1.25 * least ? 1 : 0) + (most >= 2 * least ? 1 : 0);
  return static_cast<uint8_t>((growthOf(value) > 0 ? kMoreColors : kLessColors) + strength);
}

std::string ProfilePresenter::changeNote(BaseAndNew value, GroupId group) const {
  const Verdict verdict = judge(value, group);
  if (verdict == Verdict::Noise) return "";
  // A zero for spans does not mean "removed": an operation may exist and have no critical time or no errors.
  const bool isOfCode = !result_.profile->isOfSpans();
  if (value.next == 0 && isOfCode) return "removed";
  return concat(value.base == 0 && isOfCode ? "new · " : "", changeFigure(value).text,
                verdict == Verdict::Unknown ? " ?" : "");
}

void ProfilePresenter::addMeasure(Card& card, std::string label, BaseAndNew value, GroupId group,
                                  bool isOfAllCalls) const {
  card.measures.push_back({.label = std::move(label), .figure = figure(value.next)});
  if (!diff_) return;
  card.measures.push_back({.label = "in the base", .figure = baseFigure(value.base)});
  card.measures.push_back(
      {.label = concat("change: ", wordFor(isOfAllCalls ? judgeFunction(value, group) : judge(value, group))),
       .figure = changeFigure(value)});
}

void ProfilePresenter::addMeasures(Card& card, const FunctionRow& costs, std::string_view suffix) const {
  const bool isOfAllCalls = !suffix.empty() || std::ranges::contains(card.tags, "all calls");
  addMeasure(card, concat("Total", suffix), totalsOf(costs), costs.group, isOfAllCalls);
  addMeasure(card, concat("Self", suffix), selfsOf(costs), costs.group, isOfAllCalls);
}

void ProfilePresenter::addOwnCost(Card& card, const FunctionRow& function, std::string_view suffix) const {
  if (result_.origins().isOwn(function.group) &&
      (function.own != function.self || function.baseOwn != function.base.self))
    addMeasure(card, concat("Own", suffix), ownCostsOf(function), function.group, true);
}

void ProfilePresenter::addOriginTag(Card& card, GroupId group) const {
  const Origins& origins = result_.origins();
  const std::string_view word = origins.isOwn(group) ? "own code" : wordFor(origins.of(group));
  const bool isKnown = !origins.isOwn(group) || origins.isSurelyOwn(group);
  if (isKnown && !result_.profile->isOfSpans() && !std::ranges::contains(card.tags, word)) card.tags.emplace_back(word);
}

Card ProfilePresenter::cardOf(const FunctionRow& function) {
  constexpr size_t kMostLines = 200;
  const Profile& profile = *result_.profile;
  Card card{.title = std::string(nameOf(function.group)),
            .subtitle = std::string(fileOf(function.group)),
            .color = colorOf(function.group),
            .tags = {"all calls"}};
  addMeasures(card, function);
  addOwnCost(card, function);
  addOriginTag(card, function.group);
  Section lines{.title = diff_ ? "New, by line: total, self" : "By line: total, self"};
  for (const LineCost& line :
       costByLine(profile, result_.stacks, result_.metric.values, function.group) | std::views::take(kMostLines)) {
    lines.entries.push_back({.label = placeText(baseName(line.source.file), line.source.line),
                             .text = concat(figure(line.total).text, ", ", figure(line.self).text)});
  }
  if (!lines.entries.empty()) card.sections.push_back(std::move(lines));
  return card;
}

FunctionRow costsAt(const CallNodes& nodes, NodeId node) {
  return {{.self = nodes.self[node], .total = nodes.total[node]},
          nodes.group[node],
          nodes.isDiff() ? Cost{.self = nodes.base.self[node], .total = nodes.base.total[node]} : Cost{}};
}

} // namespace flamelet
