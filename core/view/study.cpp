#include "view/study.h"

#include "base/text.h"
#include "diff/request_spread.h"
#include "write/quantities.h"

namespace flamelet {

Result<std::unique_ptr<Study>> Study::of(const Profile& profile, const Query& query, const PatternCompiler& patterns,
                                         const Study* earlier) {
  return analyse(profile, query, patterns, earlier == nullptr ? nullptr : &earlier->analysis())
      .and_then([&](Analysis&& analysis) -> Result<std::unique_ptr<Study>> {
        if (!analysis.base) return std::make_unique<Study>(std::move(analysis), std::nullopt, patterns);
        return compareSides(analysis, patterns).transform([&](Diff&& diff) {
          return std::make_unique<Study>(std::move(analysis), std::move(diff), patterns);
        });
      });
}

Study::Study(Analysis analysis, std::optional<Diff> diff, PatternCompiler patterns)
    : analysis_(std::move(analysis)), diff_(std::move(diff)), patterns_(std::move(patterns)),
      requests_(isPerRequest() ? countRequests(analysis_) : Pair{.base = 1, .next = 1}),
      colors_(analysis_.profile, &analysis_.grouping, analysis_.tree) {}

Path Study::pathOf(std::span<const GroupId> groups) const {
  Path path;
  for (const GroupId group : groups) path.emplace_back(nameOf(group));
  return path;
}

const std::vector<FunctionRow>& Study::functions(size_t needed) {
  if (!functions_) functions_ = functionCosts(analysis_.tree, analysis_.grouping.names.size());
  if (needed > sortedRows_) {
    constexpr size_t kFirstPages = 200;
    sortedRows_ = needed <= kFirstPages ? kFirstPages : SIZE_MAX;
    sortBySelf(*functions_, analysis_.grouping, sortedRows_);
  }
  return *functions_;
}

const FunctionRow* Study::rowOf(GroupId group) {
  const auto row = std::ranges::find(functions(0), group, &FunctionRow::group);
  return row == functions(0).end() ? nullptr : &*row;
}

std::string Study::text(double value) const { return quantityText(value, analysis_.metric.unit); }

bool Study::hasBothSides() const {
  const auto hasFrames = [](const NodeValues& side) {
    return std::ranges::any_of(side.self | std::views::drop(1), [](double self) { return self != 0; });
  };
  return hasFrames(analysis_.tree) && hasFrames(analysis_.tree.base);
}

const std::vector<Regression>& Study::regressions() const {
  if (!regressions_) regressions_ = diff_ ? regressionsOf(analysis_, *diff_, patterns_) : std::vector<Regression>();
  return *regressions_;
}

Verdict Study::judge(Pair value, GroupId group) const {
  return diff_ ? diff_->noise.judge(value, group) : Verdict::Noise;
}

Figure Study::baseFigure(double value) const {
  return figureFor(requests_.base, value, analysis_.tree.base.total[kRoot<NodeId>]);
}

// Its share is of the scaled base, as --fail-above has it.
Figure Study::changeFigure(Pair value) const {
  const double growth = growthOf(value);
  Figure figure =
      figureFor(requests_.next, growth, analysis_.tree.baseScale * analysis_.tree.base.total[kRoot<NodeId>]);
  if (growth <= 0) return figure;
  figure.text.insert(0, "+");
  if (!figure.share.empty() && !figure.share.starts_with('<')) figure.share.insert(0, "+");
  return figure;
}

uint8_t Study::changeColor(Pair value, GroupId group) const {
  const Verdict verdict = judge(value, group);
  if (verdict == Verdict::Noise) return kNeutralColor;
  const double before = analysis_.tree.baseScale * value.base;
  const double least = std::min(before, value.next);
  const double most = std::max(before, value.next);
  const int strength = verdict == Verdict::Unknown ? 0 : (most >= 1.25 * least ? 1 : 0) + (most >= 2 * least ? 1 : 0);
  return static_cast<uint8_t>((growthOf(value) > 0 ? kMoreColors : kLessColors) + strength);
}

std::string Study::changeNote(Pair value, GroupId group) const {
  const Verdict verdict = judge(value, group);
  if (verdict == Verdict::Noise) return "";
  // An operation can be there and yet have no part of the critical path, or no errors.
  const bool isOfCode = !analysis_.profile->isOfSpans();
  if (value.next == 0 && isOfCode) return "removed";
  return concat(value.base == 0 && isOfCode ? "new · " : "", changeFigure(value).text,
                verdict == Verdict::Unknown ? " ?" : "");
}

void Study::addMeasures(Card& card, const FunctionRow& costs, std::string_view suffix) const {
  for (const auto& [label, value] : {std::pair("Total", totalsOf(costs)), std::pair("Self", selfsOf(costs))}) {
    card.measures.push_back({.label = concat(label, suffix), .figure = figure(value.next)});
    if (!diff_) continue;
    card.measures.push_back({.label = "in the base", .figure = baseFigure(value.base)});
    card.measures.push_back(
        {.label = concat("change: ", wordFor(judge(value, costs.group))), .figure = changeFigure(value)});
  }
}

Card Study::cardOf(const FunctionRow& function) {
  constexpr size_t kMostLines = 200;
  const Profile& profile = *analysis_.profile;
  Card card{.title = std::string(nameOf(function.group)),
            .subtitle = std::string(fileOf(function.group)),
            .color = colorOf(function.group),
            .tags = {"all calls"}};
  addMeasures(card, function);
  Section lines{.title = "By line: total, self"};
  for (const LineCost& line :
       costByLine(profile, analysis_.stacks, analysis_.metric.values, function.group) | std::views::take(kMostLines)) {
    lines.entries.push_back({.label = concat(baseName(line.source.file), ':', line.source.line),
                             .text = concat(text(line.total), ", ", text(line.self))});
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
