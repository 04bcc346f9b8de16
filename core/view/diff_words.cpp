#include "view/diff_words.h"

#include "base/numbers.h"
#include "base/text.h"
#include "query/names.h"
#include "write/quantities.h"

namespace flamelet {
namespace {

std::string factorText(double scale) { return concat("×", fixedText(scale, scale < 0.1 ? 4 : 2)); }

Finding findingFor(const Study& study, const Regression& regression) {
  const Figure growth = study.changeFigure({.next = regression.growth});
  std::string chain;
  for (const GroupId group : regression.path |
                                 std::views::drop(regression.depth - std::min<size_t>(regression.depth, 4)) |
                                 std::views::take(8)) {
    chain += concat(chain.empty() ? "" : " › ", splitName(study.nameOf(group)).brief);
  }
  return {.kind = "regression",
          .title = concat(study.nameOf(regression.function), " grew: ", growth.text,
                          growth.share.empty() ? "" : concat(", ", growth.share, " of the base")),
          .detail = concat(regression.depth > 4 ? "… › " : "", chain),
          .share = growth.fraction,
          .function = std::string(study.nameOf(regression.function)),
          .path = study.pathOf(std::span(regression.path).first(regression.depth))};
}

} // namespace

std::string_view wordFor(ScaleKind kind) { return kScaleNames[static_cast<size_t>(kind)]; }

std::string scaleLine(const Study& study, const Diff& diff) {
  const CallTree& tree = study.analysis().tree;
  return concat("base ", study.text(tree.base.total[kRoot<NodeId>]), ", new ", study.text(tree.total[kRoot<NodeId>]),
                ", scale ", wordFor(diff.scaleKind), ' ', factorText(diff.noise.scale));
}

std::vector<Finding> diffCaveats(const Study& study, const Diff& diff) {
  constexpr double kLargeScale = 1.25;
  std::vector<Finding> caveats;
  if (!study.hasBothSides()) {
    caveats.push_back({.kind = "empty-side",
                       .title = "A side has no frames to compare",
                       .advice = "Check its files, its selector and the transforms."});
  }
  const double beyondExpected = diff.noise.scale / diff.expectedScale;
  if (diff.scaleKind != ScaleKind::Rate && std::abs(std::log(beyondExpected)) > std::log(kLargeScale)) {
    caveats.push_back(
        {.kind = "scale",
         .title = concat("Everything is ", factorText(beyondExpected), " the base, and that was scaled away"),
         .detail = concat("It is either ",
                          beyondExpected > 1 ? "more work or a longer recording" : "less work or a shorter recording",
                          ", or the whole program ", beyondExpected > 1 ? "slowed down." : "sped up."),
         .advice = "If both sides did the same work, use the scale \"none\"."});
  }
  if (diff.otherScale) {
    caveats.push_back(
        {.kind = "other-scale",
         .title =
             concat("Much of the program changed: another part of it gives the scale ", factorText(*diff.otherScale)),
         .advice = concat("If that is the unchanged part, use the scale \"",
                          wordFor(diff.scaleKind == ScaleKind::Typical ? ScaleKind::OtherTypical : ScaleKind::Typical),
                          "\".")});
  }
  if (!diff.noise.hasCounts() && diff.noise.spread.empty()) {
    caveats.push_back({.kind = "no-estimate",
                       .title = "Changes cannot be told from noise",
                       .detail = "This metric is not a count of samples, so every change past 1% is shown, marked ?.",
                       .advice = "Give a side several recordings."});
  }
  return caveats;
}

std::vector<Finding> findingsIn(const Study& study) {
  const std::optional<Diff>& diff = study.diff();
  if (!diff) return findingsOf(study.analysis());
  std::vector<Finding> findings;
  for (const Regression& regression : diff->regressions) findings.push_back(findingFor(study, regression));
  if (findings.empty() && study.hasBothSides())
    findings.push_back({.kind = "no-regression", .title = "No regression stands out from the noise"});
  std::ranges::move(diffCaveats(study, *diff), std::back_inserter(findings));
  return findings;
}

void writeJson(JsonWriter& json, const Finding& finding) {
  json.object([&] {
    json.field("kind", finding.kind);
    json.field("title", finding.title);
    json.field("detail", finding.detail);
    json.field("advice", finding.advice);
    json.field("share", finding.share);
    json.field("function", finding.function.empty() ? std::nullopt : std::optional(finding.function));
    json.field("path", finding.path);
    json.key("compare");
    if (!finding.clause) return json.value(std::nullopt);
    Clause rest = *finding.clause;
    rest.relation = Relation::NotEqual;
    const std::string chosen = textOf(*finding.clause);
    json.object([&] {
      json.field("base", textOf(rest));
      json.field("new", chosen);
    });
  });
}

} // namespace flamelet
