#include "view/function_list.h"

#include "base/sort.h"
#include "base/text.h"

namespace flamelet {

std::vector<TablePage::Heading> headingsFor(const Study& study) {
  const TablePage::Heading name = {"name", study.analysis().profile->isOfSpans() ? "Operation" : "Function"};
  if (!study.diff()) return {{"self", "Self"}, {"total", "Total"}, name};
  return {{"selfChange", "Δ Self"}, {"change", "Δ Total"}, {"base", "Base"}, {"total", "New"}, name};
}

TablePage::Row tableRowFor(Study& study, const FunctionRow& costs) {
  const std::string name(study.nameOf(costs.group));
  TablePage::Row row{.key = name,
                     .name = name,
                     // A client and its server often have one operation, and only the service tells them apart.
                     .briefName =
                         study.analysis().profile->isOfSpans() ? name : std::string(study.briefOf(costs.group)),
                     .detail = std::string(study.fileOf(costs.group)),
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
    sortStably(listed_, std::greater{}, [&](const FunctionRow& row) { return study_->nameOf(row.group); });
  } else if (sort.column != "self") {
    sortStably(listed_, std::greater{}, sizeOf);
  }
  if (!sort.isDescending) std::ranges::reverse(listed_);
}

TablePage FunctionList::page(const TableQuery& query) {
  TablePage page{.columns = headingsFor(*study_), .first = query.first};
  list(page.sortAs(query.sort));
  page.count = listed_.size();
  if (listed_.empty()) page.note = isListed_.empty() ? "No functions." : "No function matches the search.";
  for (size_t index = 0; index < listed_.size(); ++index) {
    if (indexOf(listed_[index].group) == query.selectedGroup) page.selected = index;
    if (index >= query.first && index - query.first < query.count)
      page.rows.push_back(tableRowFor(*study_, listed_[index]));
  }
  return page;
}

} // namespace flamelet
