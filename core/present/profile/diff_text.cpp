#include "present/profile/diff_text.h"

#include "base/numbers.h"
#include "base/text.h"
#include "diff/gate.h"
#include "diff/request_spread.h"
#include "findings/aggregate_findings.h"
#include "present/profile/cause_text.h"
#include "present/profile/profile_facts.h"
#include "present/profile/series_findings.h"
#include "present/profile/siblings.h"
#include "query/totals.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

std::string factorText(double scale) { return concat("×", fixedText(scale, scale < 0.1 ? 4 : 2)); }

// A scale between sums, as one between the means that are shown.
double shownScale(const Diff& diff, double scale) { return scale * diff.recordings.base / diff.recordings.next; }

// The finding for a diff with no regression. It warns if there were too few samples to detect one.
Finding noRegression(const ProfilePresenter& presenter, const NoiseModel& noise) {
  constexpr double kFew = 1000;
  Finding finding{.kind = "no-regression", .title = "No regression stands out from the noise"};
  const QueryResult& result = presenter.result();
  if (!presenter.causes().improvements.empty()) {
    finding.advice = "If you expected the new side to be worse, check that the sides are not swapped.";
    return finding;
  }
  if (!noise.hasCounts() || !result.base) return finding;
  const double samples =
      std::min(countSamples(*result.profile, *result.base), countSamples(*result.profile, result.metric));
  if (samples >= kFew) return finding;
  finding.detail = concat("A side has only ", countText(static_cast<uint64_t>(std::round(samples)), "sample"),
                          ", so only a large change could.");
  finding.advice = "Record for longer, or at a higher rate.";
  return finding;
}

// What in the choice of sides, grouping or transforms may make the comparison mislead.
void addQueryCaveats(const ProfilePresenter& presenter, std::vector<Finding>& caveats) {
  const QueryResult& result = presenter.result();
  const Comparison sides = result.query.comparison.value_or(Comparison{});
  if (const std::optional<std::string> warning = strayFileWarning(sides.base.files, sides.next.files))
    caveats.push_back({.kind = "wrong-side", .title = "A file may be on the wrong side", .detail = *warning});
  if (std::optional<Finding> caveat = ownCodeCaveat(result)) caveats.push_back(*std::move(caveat));
  if (std::optional<Finding> caveat = spanCaveat(result.query)) caveats.push_back(*std::move(caveat));
  if (std::optional<Finding> caveat = estimatedPathsCaveat(result)) caveats.push_back(*std::move(caveat));
  if (result.query.by == GroupBy::Line && sides.base.files != sides.next.files && !result.profile->isOfSpans()) {
    caveats.push_back({.kind = "by-line",
                       .title = "A line that an edit has moved shows as a change",
                       .advice = "If the sides are different builds, group by function."});
  }
  const BaseAndNew frameless{
      .base = result.tree.base.self[kRoot<NodeId>], .next = result.tree.self[kRoot<NodeId>], .isSelf = true};
  if (presenter.hasBothSides() && presenter.judge(frameless, GroupId::Empty) == Verdict::More) {
    caveats.push_back({.kind = "no-frames",
                       .title = concat("Samples with no frame grew: ", presenter.changeFigure(frameless).text),
                       .detail = result.query.transforms.empty()
                                     ? "They have no stack."
                                     : "The transforms have merged all of their frames away."});
  }
}

} // namespace

std::string scaleLine(const ProfilePresenter& presenter, const Diff& diff) {
  const CallTree& tree = presenter.result().tree;
  if (presenter.isPerRecording()) {
    const auto meanText = [&](const NodeValues& side, double count) {
      return concat(presenter.text(side.total[kRoot<NodeId>] / count),
                    count == 1 ? "" : concat(" (mean of ", static_cast<uint64_t>(count), ')'));
    };
    return concat(bothSidesText(meanText(tree.base, diff.recordings.base), meanText(tree, diff.recordings.next)),
                  ", scale ", wordFor(diff.scaleKind), ' ', factorText(shownScale(diff, diff.noise.scale)),
                  "; figures are for one ", comparesSpans(presenter.result().query) ? "span" : "recording");
  }
  const BaseAndNew requests =
      presenter.result().profile->isOfSpans() ? countRequests(presenter.result()) : BaseAndNew{};
  const auto sideText = [&](const NodeValues& side, double count) {
    return concat(presenter.text(side.total[kRoot<NodeId>]),
                  count == 0 ? "" : concat(" in ", countText(static_cast<uint64_t>(count), "trace")));
  };
  return concat(bothSidesText(sideText(tree.base, requests.base), sideText(tree, requests.next)), ", scale ",
                wordFor(diff.scaleKind), ' ', factorText(diff.noise.scale),
                presenter.isPerRequest() ? "; figures are for one request" : "");
}

std::vector<Finding> diffCaveats(const ProfilePresenter& presenter, const Diff& diff) {
  constexpr double kLargeScale = 1.25;
  std::vector<Finding> caveats;
  if (!presenter.hasBothSides()) {
    caveats.push_back(
        {.kind = "empty-side",
         .title = "A side has no frames to compare",
         .advice = concat("Check its files, its selector",
                          hasRanges(presenter.result().query) ? ", the time range" : "", " and the transforms.")});
  }

  addQueryCaveats(presenter, caveats);
  if (diff.isRateUnknown) {
    caveats.push_back({.kind = "no-rate",
                       .title = "The base is not scaled, because the sides' durations are unknown",
                       .detail = "The scale \"rate\" needs them, and pprof -diff_base keeps only their sum.",
                       .advice = "Compare the two original files, or use the scale \"typical\"."});
  }
  const double beyondExpected = diff.noise.scale / diff.expectedScale;
  if (diff.scaleKind != ScaleKind::Rate && std::abs(std::log(beyondExpected)) > std::log(kLargeScale)) {
    caveats.push_back(
        {.kind = "scale",
         .title = concat("Everything is ", factorText(beyondExpected), " the base, and that was scaled away"),
         .detail = concat("It is either ",
                          beyondExpected > 1 ? "more work or a longer recording" : "less work or a shorter recording",
                          ", or the whole program ", beyondExpected > 1 ? "slowed down." : "sped up."),
         .advice = "If both sides did the same work, use the scale \"same-work\" (--same-work)."});
  }
  if (diff.otherScale) {
    caveats.push_back(
        {.kind = "other-scale",
         .title = concat("Much of the program changed: another part of it gives the scale ",
                         factorText(shownScale(diff, *diff.otherScale))),
         .advice = concat("If that is the unchanged part, use the scale \"",
                          wordFor(diff.scaleKind == ScaleKind::Typical ? ScaleKind::OtherTypical : ScaleKind::Typical),
                          "\".")});
  }
  const bool isOfSpans = presenter.result().profile->isOfSpans();
  if (!diff.noise.hasEstimate() && presenter.hasBothSides()) {
    caveats.push_back(
        {.kind = "no-estimate",
         .title = "Changes cannot be told from noise",
         .detail = concat(isOfSpans ? "Each side is one request" : "This metric is not a count of samples",
                          ", so every change past 1% is shown, marked ?."),
         .advice = isOfSpans ? "Give a side several traces." : "Give a side several recordings."});
  }
  if (isOfSpans) std::ranges::move(caveatsOfAggregate(presenter.result()), std::back_inserter(caveats));
  return caveats;
}

std::optional<Finding> weakGateCaveat(const ProfilePresenter& presenter, const Diff& diff, double percent) {
  const std::optional<Sensitivity> sensitivity =
      sensitivityTo(presenter.causes(), percent / 100, presenter.result(), diff.noise);
  if (!sensitivity || sensitivity->samples >= sensitivity->samplesNeeded) return std::nullopt;
  const double times = std::ceil(10 * sensitivity->samplesNeeded / sensitivity->samples) / 10;
  return Finding{.kind = "weak-gate",
                 .title = concat("Too few samples to be sure of seeing a regression of ", exactText(percent), '%'),
                 .detail = concat("That takes about ", fullQuantityText(sensitivity->samplesNeeded, ""),
                                  " a side, and there are ", fullQuantityText(sensitivity->samples, ""), '.'),
                 .advice = concat("Record ", exactText(times), " times as long, or as many more runs.")};
}

std::vector<Finding> findingsIn(const ProfilePresenter& presenter) {
  const std::optional<Diff>& diff = presenter.diff();
  if (!diff && presenter.result().profile->isOfSpans()) return findingsOfAggregate(presenter.result());
  if (!diff) {
    // What changed comes after the caveats, and before what is merely large.
    std::vector<Finding> findings = findingsOf(presenter.result());
    const std::vector<Finding> trends = findingsOfSeries(presenter);
    findings.insert(std::ranges::find_if(findings, [](const Finding& one) { return one.share > 0; }), trends.begin(),
                    trends.end());
    return findings;
  }
  if (!presenter.hasBothSides()) return diffCaveats(presenter, *diff);
  std::vector<Finding> findings;
  const Causes& causes = presenter.causes();
  findings.reserve(causes.regressions.size());
  for (const Cause& cause : causes.regressions) findings.push_back(findingFor(presenter, cause));
  if (findings.empty()) findings.push_back(noRegression(presenter, diff->noise));
  std::ranges::move(diffCaveats(presenter, *diff), std::back_inserter(findings));
  for (const Cause& cause : causes.improvements) findings.push_back(findingFor(presenter, cause));
  for (const Move& move : causes.moves) findings.push_back(findingFor(presenter, move));
  return findings;
}

} // namespace flamelet
