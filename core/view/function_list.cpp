#include "view/function_list.h"

#include "base/text.h"
#include "query/names.h"

namespace flamelet {

std::vector<TablePage::Heading> headingsFor(const Study& study) {
  if (!study.diff()) return {{"self", "Self"}, {"total", "Total"}, {"name", "Function"}};
  return {{"selfChange", "Δ Self"}, {"change", "Δ Total"}, {"base", "Base"}, {"total", "New"}, {"name", "Function"}};
}

TablePage::Row tableRowFor(Study& study, const FunctionRow& costs) {
  const std::string name(study.nameOf(costs.group));
  TablePage::Row row{.key = name,
                     .name = name,
                     .briefName = std::string(splitName(name).brief),
                     .detail = std::string(fileOf(*study.analysis().profile, study.analysis().grouping, costs.group)),
                     .group = indexOf(costs.group),
                     .color = study.colorOf(costs.group),
                     .figures = {study.figure(costs.self), study.figure(costs.total)}};
  if (!study.diff()) return row;
  const auto judged = [&](Pair value) {
    const Verdict verdict = study.judge(value, costs.group);
    Figure figure = study.changeFigure(value);
    if (verdict == Verdict::Noise) return Figure{.text = "noise", .exact = figure.text};
    if (verdict == Verdict::Unknown) figure.text += " ?";
    return figure;
  };
  row.color = study.changeColor(totalsOf(costs), costs.group);
  row.figures = {judged(selfsOf(costs)), judged(totalsOf(costs)), study.baseFigure(costs.base.total),
                 study.figure(costs.total)};
  return row;
}

void FunctionList::keepOnly(GroupFlags isListed) {
  isListed_ = std::move(isListed);
  listedBy_.reset();
}

void FunctionList::list(const Sort& sort) {
  if (listedBy_ == sort) return;
  listedBy_ = sort;
  listed_ = study_->functions();
  if (!isListed_.empty()) std::erase_if(listed_, [&](const FunctionRow& row) { return isListed_[row.group] == 0; });
  const double scale = study_->analysis().tree.baseScale;
  const auto sizeOf = [&](const FunctionRow& row) {
    if (!sort.column.ends_with("hange")) return std::abs(sort.column == "base" ? row.base.total : row.total);
    // A real change comes before any noise, however large.
    const Pair value = sort.column == "change" ? totalsOf(row) : selfsOf(row);
    const double size = std::abs(value.next - (scale * value.base));
    return study_->judge(value, row.group) == Verdict::Noise ? -1 / (size + 1) : size;
  };
  if (sort.column == "name") {
    std::ranges::sort(listed_, std::greater{}, [&](const FunctionRow& row) { return study_->nameOf(row.group); });
  } else if (sort.column != "self") {
    std::ranges::stable_sort(listed_, std::greater{}, sizeOf);
  }
  if (!sort.isDescending) std::ranges::reverse(listed_);
}

TablePage FunctionList::page(const TableQuery& query) {
  TablePage page{.columns = headingsFor(*study_), .first = query.first};
  const bool isKnown =
      std::ranges::find(page.columns, query.sort.column, &TablePage::Heading::id) != page.columns.end();
  page.sortedBy = isKnown ? query.sort.column : page.columns.front().id;
  list({.column = page.sortedBy, .isDescending = query.sort.isDescending});
  page.count = listed_.size();
  for (size_t index = 0; index < listed_.size(); ++index) {
    if (indexOf(listed_[index].group) == query.selectedGroup) page.selected = index;
    if (index >= query.first && index - query.first < query.count)
      page.rows.push_back(tableRowFor(*study_, listed_[index]));
  }
  return page;
}

} // namespace flamelet
