#include "view/diff_words.h"

#include "base/numbers.h"
#include "base/text.h"
#include "diff/request_spread.h"
#include "findings/folded_findings.h"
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
    chain += concat(chain.empty() ? "" : " › ", study.briefOf(group));
  }
  return {.kind = "regression",
          .title = concat(study.nameOf(regression.function),
                          isBackground(study.analysis(), regression.function) ? " (background)" : "",
                          " grew: ", growth.text, study.isPerRequest() ? " a request" : "",
                          growth.share.empty() ? "" : concat(", ", growth.share, " of the base")),
          .detail = concat(regression.depth > 4 ? "… › " : "", chain),
          .share = growth.fraction,
          .function = std::string(study.nameOf(regression.function)),
          .path = study.pathOf(std::span(regression.path).first(regression.depth))};
}

// With few samples, finding nothing says little.
Finding noRegression(const Study& study, const NoiseModel& noise) {
  constexpr double kFew = 1000;
  Finding finding{.kind = "no-regression", .title = "No regression stands out from the noise"};
  if (!noise.hasCounts()) return finding;
  const CallTree& tree = study.analysis().tree;
  const double samples = std::min(std::abs(tree.base.total[kRoot<NodeId>]) / noise.valuePerSample.base,
                                  std::abs(tree.total[kRoot<NodeId>]) / noise.valuePerSample.next);
  if (samples >= kFew) return finding;
  finding.detail = concat("A side has only ", countText(static_cast<uint64_t>(std::round(samples)), "sample"),
                          ", so only a large change could.");
  finding.advice = "Record for longer, or at a higher rate.";
  return finding;
}

} // namespace

std::string_view wordFor(ScaleKind kind) { return kScaleNames[static_cast<size_t>(kind)]; }

std::string scaleLine(const Study& study, const Diff& diff) {
  const CallTree& tree = study.analysis().tree;
  const Pair requests = study.analysis().profile->isOfSpans() ? countRequests(study.analysis()) : Pair{};
  const auto sideText = [&](const NodeValues& side, double count) {
    return concat(study.text(side.total[kRoot<NodeId>]),
                  count == 0 ? "" : concat(" in ", countText(static_cast<uint64_t>(count), "trace")));
  };
  return concat("base ", sideText(tree.base, requests.base), ", new ", sideText(tree, requests.next), ", scale ",
                wordFor(diff.scaleKind), ' ', factorText(diff.noise.scale),
                study.isPerRequest() ? "; figures are for one request" : "");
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
  const bool isOfSpans = study.analysis().profile->isOfSpans();
  if (!diff.noise.hasEstimate() && study.hasBothSides()) {
    caveats.push_back(
        {.kind = "no-estimate",
         .title = "Changes cannot be told from noise",
         .detail = concat(isOfSpans ? "Each side is one request" : "This metric is not a count of samples",
                          ", so every change past 1% is shown, marked ?."),
         .advice = isOfSpans ? "Give a side several traces." : "Give a side several recordings."});
  }
  if (isOfSpans) std::ranges::move(caveatsOfFolded(study.analysis()), std::back_inserter(caveats));
  return caveats;
}

std::vector<Finding> findingsIn(const Study& study) {
  const std::optional<Diff>& diff = study.diff();
  if (!diff) return (study.analysis().profile->isOfSpans() ? findingsOfFolded : findingsOf)(study.analysis());
  if (!study.hasBothSides()) return diffCaveats(study, *diff);
  std::vector<Finding> findings;
  for (const Regression& regression : study.regressions()) findings.push_back(findingFor(study, regression));
  if (findings.empty()) findings.push_back(noRegression(study, diff->noise));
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
    if (!finding.span.empty()) json.field("span", finding.span);
    if (!finding.service.empty()) json.field("service", finding.service);
    json.key("compare");
    if (!finding.clause) return json.value(std::nullopt);
    json.object([&] {
      json.field("base", textOf(oppositeOf(*finding.clause)));
      json.field("new", textOf(*finding.clause));
    });
  });
}

} // namespace flamelet
