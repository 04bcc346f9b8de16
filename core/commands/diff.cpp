#include "commands/diff.h"

#include "base/sort.h"
#include "commands/printing.h"
#include "diff/gate.h"
#include "present/profile/diff_text.h"
#include "present/profile/function_list.h"
#include "query/recordings.h"
#include "text/quantities.h"
#include "text/terminal.h"

namespace flamelet {
namespace {

std::unexpected<Error> needsTwoSides() {
  return badRequest("A diff needs two sides: two files, --base-where, --base-range, or a file that holds both.");
}

std::string changeTable(ProfilePresenter& presenter, const OutputOptions& options) {
  FunctionList list(&presenter);
  GroupFlags hasChanged(presenter.result().grouping.names.size());
  for (const FunctionRow& row : presenter.functions()) {
    hasChanged[row.group] = presenter.judgeFunction(totalsOf(row), row.group) != Verdict::Noise ||
                                    presenter.judgeFunction(selfsOf(row), row.group) != Verdict::Noise ||
                                    presenter.judgeFunction(ownCostsOf(row), row.group) != Verdict::Noise
                                ? 1
                                : 0;
  }
  list.keepOnly(std::move(hasChanged));
  const TablePage page = list.page({.count = options.limit == 0 ? SIZE_MAX : options.limit});
  if (page.count == 0) return "\nEvery function's change is within the noise.\n";
  TextRows rows(1);
  for (const TablePage::Heading& heading : page.columns) rows[0].push_back(heading.title);
  for (const TablePage::Row& row : page.rows) {
    std::ranges::transform(row.figures, std::back_inserter(rows.emplace_back()), &Figure::text);
    rows.back().push_back(row.name);
  }
  return concat('\n', namedFigures(std::move(rows), options.style),
                restNote(page.rows.size(), page.count, "changed function", options.style));
}

RegressionRow rowFor(const ProfilePresenter& presenter, const Cause& cause) {
  RegressionRow row{.name = cause.name,
                    .path = presenter.pathOf(cause.path),
                    .delta = cause.growth,
                    .verdict = cause.verdict,
                    .kind = cause.kind,
                    .callees = presenter.pathOf(cause.callees),
                    .effect = cause.effect};

  if (!cause.place.file.empty()) row.file = cause.place.file;
  if (cause.place.line != 0) row.line = cause.place.line;
  if (cause.margin) row.interval = {cause.growth - *cause.margin, cause.growth + *cause.margin};
  for (const auto& [function, growth] : cause.libraryWork)
    row.libraryWork.push_back({.name = std::string(presenter.nameOf(function)), .delta = growth});
  return row;
}

std::array<SideSummary, 2> sidesOf(const QueryResult& result) {
  const auto summaryOf = [&](const SampleFlags& isChosen, const Side& side, const NodeValues& values) {
    SideSummary summary;
    for (const RecordingId recording : recordingsWith(*result.profile, isChosen, side.files))
      summary.files.push_back(result.profile->recordings[recording].name);
    summary.meanTotal = values.total[kRoot<NodeId>] / static_cast<double>(summary.files.size());
    return summary;
  };
  const Comparison sides = result.query.comparison.value_or(Comparison{});
  return {summaryOf(result.isInBase, sides.base, result.tree.base),
          summaryOf(result.isChosen, sides.next, result.tree)};
}

// Empty if the sides are parts of the same files.
std::string fileLines(const QueryResult& result, Style style) {
  const auto [base, next] = sidesOf(result);
  if (base.files == next.files) return "";
  const auto lineOf = [&](std::string_view label, const std::vector<std::string>& files) {
    const std::string line = concat(label, listText(files));
    return style == Style::Markdown ? markdownText(line) + "  \n" : printable(line) + '\n';
  };
  return concat(style == Style::Markdown ? "\n" : "", lineOf("Base: ", base.files), lineOf("New:  ", next.files));
}

std::optional<Finding> gateCaveatOf(const CommandInput& input, const Diff& diff) {
  return input.output.failAbove.and_then(
      [&](double percent) { return weakGateCaveat(*input.presenter, diff, percent); });
}

} // namespace

Result<DiffResult> diffResult(const CommandInput& input) {
  const ProfilePresenter& presenter = *input.presenter;
  const std::optional<Diff>& diff = presenter.diff();
  if (!diff) return needsTwoSides();
  const QueryResult& result = presenter.result();
  std::vector<Finding> caveats = diffCaveats(presenter, *diff);
  if (std::optional<Finding> weak = gateCaveatOf(input, *diff)) caveats.insert(caveats.begin(), *std::move(weak));
  const auto [base, next] = sidesOf(result);
  DiffResult reply{.metric = result.metric.name,
                   .unit = result.metric.unit,
                   .baseTotal = result.tree.base.total[kRoot<NodeId>],
                   .newTotal = result.tree.total[kRoot<NodeId>],
                   .scale = diff->noise.scale,
                   .scaleKind = diff->scaleKind,
                   .otherScale = diff->otherScale,
                   .caveats = repliesFor(caveats),
                   .base = base,
                   .next = next};
  std::vector<FunctionRow> rows = presenter.functions();
  const NoiseModel& noise = diff->noise;
  sortStably(rows, std::greater{}, [&](const FunctionRow& row) { return std::abs(noise.growthOf(totalsOf(row))); });
  reply.functions.reserve(rows.size());
  for (const FunctionRow& row : rows) {
    reply.functions.push_back({.name = std::string(presenter.nameOf(row.group)),
                               .base = row.base,
                               .next = {.self = row.self, .total = row.total},
                               .verdict = presenter.judgeFunction(totalsOf(row), row.group),
                               .selfVerdict = presenter.judgeFunction(selfsOf(row), row.group)});
  }
  const Causes& causes = presenter.causes();
  for (const Cause& cause : causes.regressions) reply.regressions.push_back(rowFor(presenter, cause));
  for (const Cause& cause : causes.improvements) reply.improvements.push_back(rowFor(presenter, cause));
  for (const auto& [kind, from, to, value] : causes.moves) {
    reply.moves.push_back({.kind = kind,
                           .from = std::string(presenter.nameOf(from)),
                           .to = std::string(presenter.nameOf(to)),
                           .value = value});
  }
  return reply;
}

Result<std::string> diffText(const CommandInput& input) {
  ProfilePresenter& presenter = *input.presenter;
  const std::optional<Diff>& diff = presenter.diff();
  if (!diff) return needsTwoSides();
  const Style style = input.output.style;
  const std::string title = concat(presenter.result().metric.name, ": ", scaleLine(presenter, *diff));
  std::string text = concat(style == Style::Markdown ? "### " + markdownText(title) : printable(title), '\n',
                            fileLines(presenter.result(), style));
  std::vector<Finding> findings = findingsIn(presenter);
  if (std::optional<Finding> weak = gateCaveatOf(input, *diff)) findings.insert(findings.begin(), *std::move(weak));
  // Improvements and moves come last, each under a heading.
  std::string_view kindBefore;
  text += '\n';
  for (const Finding& finding : findings) {
    if (std::exchange(kindBefore, finding.kind) != finding.kind && isOneOf(finding.kind, {"improvement", "move"}))
      text += concat(style == Style::Markdown ? "\n#### " : "\n",
                     finding.kind == "move" ? "Renamed or moved" : "Improved", '\n');
    text += findingLines({finding}, style);
  }
  return text + changeTable(presenter, input.output);
}

Result<GateVerdict> gateAt(const ProfilePresenter& presenter, double percent) {
  const std::optional<Diff>& diff = presenter.diff();
  if (!diff) return needsTwoSides();
  if (!presenter.hasBothSides())
    return badRequest(
        "A side has no frames, so nothing was compared. Check its files, its selector and the transforms.");
  const std::optional<Finding> weak = weakGateCaveat(presenter, *diff, percent);
  return GateVerdict{.fails = exceeds(presenter.causes(), percent / 100, presenter.result(), diff->noise),
                     .warning = weak ? concat(weak->title, ". ", weak->detail) : ""};
}

} // namespace flamelet
