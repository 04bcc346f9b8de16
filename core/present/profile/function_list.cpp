#include "present/profile/function_list.h"

#include "base/sort.h"
#include "base/text.h"

namespace flamelet {

std::vector<TablePage::Heading> headingsFor(const ProfilePresenter& presenter) {
  const TablePage::Heading name = {"name", presenter.result().profile->isOfSpans() ? "Operation" : "Function"};
  if (!presenter.diff()) return {{"self", "Self"}, {"total", "Total"}, name};
  return {{"selfChange", "Δ Self"}, {"change", "Δ Total"}, {"base", "Base"}, {"total", "New"}, name};
}

namespace {

Figure judgedChange(const ProfilePresenter& presenter, BaseAndNew value, GroupId group) {
  const Verdict verdict = presenter.judgeFunction(value, group);
  Figure figure = presenter.changeFigure(value);
  if (verdict == Verdict::Noise) return {.text = "noise", .exact = figure.text};
  if (verdict == Verdict::Unknown) figure.text += " ?";
  return figure;
}

// Own cost is a function's, so the call tree has no such column. It follows self and total, or their changes.
constexpr ptrdiff_t kOwnColumn = 2;

Figure ownFigure(const ProfilePresenter& presenter, const FunctionRow& row) {
  if (!presenter.result().origins().isOwn(row.group)) return {};
  return presenter.diff() ? judgedChange(presenter, ownCostsOf(row), row.group) : presenter.figure(row.own);
}

} // namespace

TablePage::Row tableRowFor(ProfilePresenter& presenter, const FunctionRow& costs) {
  const std::string name(presenter.nameOf(costs.group));
  TablePage::Row row{.key = name,
                     .name = name,
                     // A client and its server often share an operation name, so the brief name keeps the service.
                     .briefName = presenter.result().profile->isOfSpans() ? name : presenter.briefOf(costs.group),
                     .detail = std::string(presenter.fileOf(costs.group)),
                     .group = indexOf(costs.group),
                     .color = presenter.colorOf(costs.group),
                     .figures = {presenter.figure(costs.self), presenter.figure(costs.total)}};
  if (!presenter.diff()) return row;
  const auto judged = [&](BaseAndNew value) { return judgedChange(presenter, value, costs.group); };
  row.color = presenter.changeColor(totalsOf(costs), costs.group);
  row.figures = {judged(selfsOf(costs)), judged(totalsOf(costs)), presenter.baseFigure(costs.base.total),
                 presenter.figure(costs.total)};
  return row;
}

void FunctionList::keepOnly(GroupFlags isListed) {
  isListed_ = std::move(isListed);
  listedBy_.reset();
}

void FunctionList::list(const Sort& sort) {
  if (listedBy_ == sort) return;
  listedBy_ = sort;
  listed_ = presenter_->functions();
  if (!isListed_.empty()) std::erase_if(listed_, [&](const FunctionRow& row) { return isListed_[row.group] == 0; });
  const double scale = presenter_->result().tree.baseScale;
  const auto sizeOf = [&](const FunctionRow& row) {
    if (sort.column == "own") return std::abs(row.own);
    if (!sort.column.ends_with("hange")) return std::abs(sort.column == "base" ? row.base.total : row.total);
    // A real change comes before any noise, however large.
    BaseAndNew value = sort.column == "change" ? totalsOf(row) : selfsOf(row);
    if (sort.column == "ownChange") value = ownCostsOf(row);
    const double size = std::abs(value.next - (scale * value.base));
    return presenter_->judgeFunction(value, row.group) == Verdict::Noise ? -1 / (size + 1) : size;
  };
  if (sort.column == "name") {
    sortStably(listed_, std::greater{}, [&](const FunctionRow& row) { return presenter_->nameOf(row.group); });
  } else if (sort.column != "self") {
    sortStably(listed_, std::greater{}, sizeOf);
  }
  if (!sort.descending) std::ranges::reverse(listed_);
}

TablePage FunctionList::page(const TableQuery& query) {
  TablePage page{.columns = headingsFor(*presenter_), .first = query.first};
  const bool hasOwn = presenter_->hasOwnCosts();
  if (hasOwn) {
    page.columns.insert(page.columns.begin() + kOwnColumn, presenter_->diff() ? TablePage::Heading{"ownChange", "Δ Own"}
                                                                              : TablePage::Heading{"own", "Own"});
  }
  list(page.sortAs(query.sort));
  page.count = listed_.size();
  if (listed_.empty()) page.note = isListed_.empty() ? "No functions." : "No function matches the search.";
  for (size_t index = 0; index < listed_.size(); ++index) {
    if (indexOf(listed_[index].group) == query.selectedGroup) page.selected = index;
    if (index < query.first || index - query.first >= query.count) continue;
    std::vector<Figure>& figures = page.rows.emplace_back(tableRowFor(*presenter_, listed_[index])).figures;
    if (hasOwn) figures.insert(figures.begin() + kOwnColumn, ownFigure(*presenter_, listed_[index]));
  }
  return page;
}

} // namespace flamelet
