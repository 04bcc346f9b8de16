#include "commands/top.h"

#include "commands/printing.h"
#include "present/profile/function_list.h"
#include "text/terminal.h"

namespace flamelet {
namespace {

std::optional<double> ownCostOf(const ProfilePresenter& presenter, const FunctionRow& row) {
  const QueryResult& result = presenter.result();
  return !result.profile->isOfSpans() && result.origins().isOwn(row.group) ? std::optional(row.own) : std::nullopt;
}

FunctionCost costOf(const ProfilePresenter& presenter, const FunctionRow& row) {
  FunctionCost cost{.name = std::string(presenter.nameOf(row.group)), .self = row.self, .total = row.total};
  const QueryResult& result = presenter.result();
  cost.own = ownCostOf(presenter, row);
  if (!result.profile->isOfSpans()) cost.origin = result.origins().of(row.group);
  const FrameId frame = result.grouping.firstFrame[row.group];
  if (result.query.by != GroupBy::Raw || frame == kNone<FrameId> || !result.profile->frames[frame].isToldApart)
    return cost;
  // A raw name stays as the file has it, so the place that tells it apart gets keys of its own.
  const auto [file, line] = sourceOf(*result.profile, frame);
  cost.name = storedNameOf(*result.profile, frame);
  cost.file = std::string(file);
  cost.line = line;
  return cost;
}

// Whoever reads a ticket has no viewer to look the file up in.
std::string nameWithFile(const ProfilePresenter& presenter, GroupId group) {
  const std::string_view name = presenter.nameOf(group);
  const std::string_view file = presenter.fileOf(group);
  const bool isTold = file.empty() || name.contains(file) || presenter.result().query.by >= GroupBy::File;
  return isTold ? std::string(name) : concat(name, " in ", file);
}

std::string whyEmpty(const QueryResult& result) {
  const Query& query = result.query;
  if (query.range) return "No sample matches. A range counts from the first sample.";
  if (!query.transforms.empty()) return "No function is left.";
  if (isFiltered(query)) return "No sample matches.";
  const std::string& other = metricWorthShowing(*result.profile).name;
  return concat("No function has any value.", other == result.metric.name ? "" : printable(" Try --metric " + other));
}

} // namespace

std::string functionLines(const CommandInput& input, std::span<const FunctionRow> rows) {
  const ProfilePresenter& presenter = *input.presenter;
  const bool isMarkdown = input.output.style == Style::Markdown;
  std::vector<CostLine> lines;
  for (const FunctionRow& row : rows.first(input.output.limited(rows.size())))
    lines.push_back({.name = isMarkdown ? nameWithFile(presenter, row.group) : std::string(presenter.nameOf(row.group)),
                     .self = row.self,
                     .total = row.total,
                     .own = ownCostOf(presenter, row)});
  return costTable(presenter, headingsFor(presenter).back().title, lines, input.output.style) +
         restNote(lines.size(), rows.size(), "function", input.output.style);
}

std::vector<FunctionCost> functionCosts(const CommandInput& input, std::span<const FunctionRow> rows) {
  std::vector<FunctionCost> costs;
  for (const FunctionRow& row : rows.first(input.output.limited(rows.size())))
    costs.push_back(costOf(*input.presenter, row));
  return costs;
}

Result<TopResult> topResult(const CommandInput& input) {
  const ProfilePresenter& presenter = *input.presenter;
  return TopResult{headerOf(presenter), functionCosts(input, presenter.functions(input.output.limited(SIZE_MAX)))};
}

Result<std::string> topText(const CommandInput& input) {
  const ProfilePresenter& presenter = *input.presenter;
  const std::vector<FunctionRow>& rows = presenter.functions(input.output.limited(SIZE_MAX));
  return titleLine(presenter, input.output.style) +
         (rows.empty() ? whyEmpty(presenter.result()) + '\n' : functionLines(input, rows));
}

} // namespace flamelet
