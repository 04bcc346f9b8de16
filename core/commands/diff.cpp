#include "commands/diff.h"

#include "base/sort.h"
#include "commands/printing.h"
#include "present/profile/diff_text.h"
#include "present/profile/function_list.h"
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
    hasChanged[row.group] = presenter.judge(totalsOf(row), row.group) != Verdict::Noise ||
                                    presenter.judge(selfsOf(row), row.group) != Verdict::Noise
                                ? 1
                                : 0;
  }
  list.keepOnly(std::move(hasChanged));
  const TablePage page = list.page({.count = options.limit == 0 ? SIZE_MAX : options.limit});
  if (page.count == 0) return "\nEvery function's change is within the noise.\n";
  TextRows rows(1);
  for (const TablePage::Heading& heading : page.columns) rows[0].push_back(heading.title);
  for (const TablePage::Row& row : page.rows)
    rows.push_back({row.figures[0].text, row.figures[1].text, row.figures[2].text, row.figures[3].text, row.name});
  const std::string rest = restNote(page.rows.size(), page.count, "changed function");
  if (options.style == Style::Text)
    return concat('\n',
                  alignColumns({Align::Right, Align::Right, Align::Right, Align::Right, Align::Left}, std::move(rows)),
                  rest);
  std::string text = "\n";
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row) text += concat("| ", markdownText(cell), ' ');
    text += &row == rows.data() ? "|\n|--:|--:|--:|--:|:--|\n" : "|\n";
  }
  return concat(text, rest.empty() ? "" : "\n", rest);
}

} // namespace

Result<DiffResult> diffResult(const CommandInput& input) {
  ProfilePresenter& presenter = *input.presenter;
  const std::optional<Diff>& diff = presenter.diff();
  if (!diff) return needsTwoSides();
  const QueryResult& result = presenter.result();
  DiffResult reply{.metric = result.metric.name,
                   .unit = result.metric.unit,
                   .baseTotal = result.tree.base.total[kRoot<NodeId>],
                   .newTotal = result.tree.total[kRoot<NodeId>],
                   .scale = diff->noise.scale,
                   .scaleKind = diff->scaleKind,
                   .otherScale = diff->otherScale,
                   .caveats = repliesFor(diffCaveats(presenter, *diff))};
  std::vector<FunctionRow> rows = presenter.functions();
  const NoiseModel& noise = diff->noise;
  sortStably(rows, std::greater{}, [&](const FunctionRow& row) { return std::abs(noise.growthOf(totalsOf(row))); });
  reply.functions.reserve(rows.size());
  for (const FunctionRow& row : rows) {
    reply.functions.push_back({.name = std::string(presenter.nameOf(row.group)),
                               .base = row.base,
                               .next = {.self = row.self, .total = row.total},
                               .verdict = presenter.judge(totalsOf(row), row.group),
                               .selfVerdict = presenter.judge(selfsOf(row), row.group)});
  }
  for (const Regression& regression : presenter.regressions()) {
    reply.regressions.push_back({.name = std::string(presenter.nameOf(regression.function)),
                                 .path = presenter.pathOf(regression.path),
                                 .delta = regression.growth,
                                 .verdict = regression.verdict});
  }
  return reply;
}

Result<std::string> diffText(const CommandInput& input) {
  ProfilePresenter& presenter = *input.presenter;
  const std::optional<Diff>& diff = presenter.diff();
  if (!diff) return needsTwoSides();
  const Style style = input.output.style;
  const std::string title = concat(presenter.result().metric.name, ": ", scaleLine(presenter, *diff));
  return concat(style == Style::Markdown ? "### " + markdownText(title) : printable(title), "\n\n",
                findingLines(findingsIn(presenter), style), changeTable(presenter, input.output));
}

Result<bool> hasRegressionAbove(const ProfilePresenter& presenter, double percent) {
  const std::optional<Diff>& diff = presenter.diff();
  if (!diff) return needsTwoSides();
  if (!presenter.hasBothSides())
    return badRequest(
        "A side has no frames, so nothing was compared. Check its files, its selector and the transforms.");
  const double scaledBase = diff->noise.scale * presenter.result().tree.base.total[kRoot<NodeId>];
  return !presenter.regressions().empty() && presenter.regressions().front().growth > percent / 100 * scaledBase;
}

} // namespace flamelet
