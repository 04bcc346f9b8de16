#include "present/profile/source_panel.h"

#include "base/sort.h"
#include "symbols/source_files.h"

namespace flamelet {
namespace {

SourceRow sourceRowOf(const ProfilePresenter& presenter, const Listing::Line& line, bool hasBase) {
  constexpr size_t kMostCalls = 8;
  SourceRow row{.line = line.number, .text = line.text};
  const auto add = [&](double value, Figure figure) {
    row.figures.push_back(value == 0 ? Figure{} : std::move(figure));
  };
  if (hasBase) {
    add(line.base.self, presenter.baseFigure(line.base.self));
    add(line.base.total, presenter.baseFigure(line.base.total));
  }
  add(line.cost.self, presenter.figure(line.cost.self));
  add(line.cost.total, presenter.figure(line.cost.total));
  if (hasBase) {
    const Figure change = presenter.changeFigure({.base = line.base.total, .next = line.cost.total});
    add(change.value.value_or(0), change);
  }
  for (const auto& [callee, total] : sortedCalls(line.cost)) {
    if (row.calls.size() == kMostCalls) break;
    row.calls.push_back({.function = std::string(presenter.nameOf(callee)),
                         .briefName = presenter.briefOf(callee),
                         .total = presenter.figure(total).text});
  }
  return row;
}

} // namespace

std::vector<std::pair<GroupId, double>> sortedCalls(const CostOfLine& cost) {
  std::vector<std::pair<GroupId, double>> calls(cost.calls.begin(), cost.calls.end());
  sortStably(calls, {}, [](const auto& call) { return -std::abs(call.second); });
  return calls;
}

const FunctionRow* functionToList(const ProfilePresenter& presenter, std::string_view name) {
  if (!name.empty()) return presenter.rowOf(presenter.result().grouping.find(name));
  for (const Cause& cause : presenter.causes().regressions) {
    if (const FunctionRow* const row = presenter.rowOf(cause.function)) return row;
  }
  const std::vector<FunctionRow>& rows = presenter.functions(0);
  const auto costOf = [](const FunctionRow& row) { return std::pair(std::abs(row.own), std::abs(row.self)); };
  return rows.empty() ? nullptr : &*std::ranges::max_element(rows, {}, costOf);
}

SourcePanel sourcePanelOf(const ProfilePresenter& presenter, GroupId function,
                          std::span<const SuppliedSource> supplied) {
  Listing listing = listingOf(presenter.result(), function, supplied);
  SourcePanel panel{.function = std::string(presenter.nameOf(function)),
                    .file = listing.file,
                    .path = listing.path,
                    .plainPath = plainPathOf(listing.file),
                    .hasText = listing.hasText,
                    .hottest = listing.declaration,
                    .headings = {"Self", "Total"},
                    .warnings = listing.warnings};
  if (presenter.diff()) panel.headings = {"New self", "New total"};
  if (listing.hasBase) panel.headings = {"Base self", "Base total", "New self", "New total", "Change"};
  listing.unplaced.text = listing.unplacedText;
  if (listing.unplaced.cost.total != 0 || listing.unplaced.base.total != 0)
    panel.rows.push_back(sourceRowOf(presenter, listing.unplaced, listing.hasBase));

  double largest = 0;
  double mostGrowth = 0;
  for (const Listing::Line& line : listing.lines) {
    const double growth = std::abs(line.cost.total - (presenter.result().tree.baseScale * line.base.total));
    if (growth > mostGrowth) panel.hottest = line.number;
    mostGrowth = std::max(mostGrowth, growth);
    largest = std::max(largest, std::abs(line.cost.total));
  }
  uint32_t next = 0;
  for (const Listing::Line& line : listing.lines) {
    SourceRow& row = panel.rows.emplace_back(sourceRowOf(presenter, line, listing.hasBase));
    row.followsGap = next != 0 && next != line.number;
    row.heat = largest == 0 ? 0 : std::abs(line.cost.total) / largest;
    next = line.number + 1;
  }
  return panel;
}

} // namespace flamelet
