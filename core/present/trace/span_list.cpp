#include "present/trace/span_list.h"

#include "present/trace/sorting.h"
#include "present/trace/waterfall.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

double meanDurationOf(const ServiceTime& service) {
  return service.timedSpans == 0 ? -1 : service.durationNs / service.timedSpans;
}

double valueIn(std::string_view column, const ServiceTime& service) {
  if (column == "spans") return service.spans;
  if (column == "errors") return service.errors;
  return column == "duration" ? meanDurationOf(service) : service.executionNs;
}

} // namespace

ServiceTime SpanList::asService(NodeId span) const {
  const SpanTree& tree = analysis_->tree();
  ServiceTime one{.errors = tree.isError(span) ? 1U : 0U,
                  .timedSpans = tree.isTimed(span) ? 1U : 0U,
                  .durationNs = static_cast<double>(tree.times[span].length()),
                  .executionNs = analysis_->execution().ns[span]};
  one.spans = 1;
  return one;
}

void SpanList::order(const Sort& sort, const Column<NodeId, uint8_t>& isMatch) {
  const SpanTree& tree = analysis_->tree();
  const StringPool& strings = analysis_->traces().strings;
  const bool isFiltered = !isMatch.empty();
  if (isOpen_.empty() || std::exchange(wasFiltered_, isFiltered) != isFiltered) {
    isOpen_ = Column<StringId, uint8_t>(strings.size(), isFiltered ? 1 : 0);
    wasFiltered_ = isFiltered;
    revealed_ = kNone<NodeId>;
  }
  std::vector<ServiceTime> services = analysis_->services();
  sortRows(services, sort, [&](const ServiceTime& one) {
    return SortKey{.number = valueIn(sort.column, one), .name = strings[one.name]};
  });
  Interner<uint32_t, StringId> places;
  groups_.clear();
  for (const ServiceTime& service : services) {
    places.intern(service.name);
    groups_.push_back({.service = service});
  }
  for (const NodeId node : parentsFirst(tree.parent)) {
    if (!isFiltered || isMatch[node] != 0) groups_[places.find(tree.service(node))].spans.push_back(node);
  }
  std::erase_if(groups_, [](const Group& group) { return group.spans.empty(); });
  for (Group& group : groups_)
    sortRows(group.spans, sort, [&](NodeId span) {
      return SortKey{.number = valueIn(sort.column, asService(span)), .name = tree.name(span)};
    });
  lines_.clear();
}

TablePage::Row SpanList::rowFor(Line line) const {
  const bool isService = line.span == kNone<NodeId>;
  const ServiceTime one = isService ? groups_[line.group].service : asService(line.span);
  TablePage::Row row;
  if (isService) {
    const std::string name(analysis_->traces().strings[one.name]);
    row = {.key = name,
           .name = name,
           .briefName = name,
           .color = serviceColor(analysis_->forest().colors, name),
           .branch = TablePage::Branch{.isOpen = isOpen_[one.name] != 0},
           .badge = std::string(typeOf(analysis_->traces(), analysis_->tree().span[one.firstNode])),
           .isError = one.errors > 0};
  } else {
    row = spanRow(*analysis_, line.span);
    row.branch = TablePage::Branch{.path = {row.key}, .depth = 1};
  }
  const Figure execution = figureOf(one.executionNs, "ns", analysis_->whole());
  row.figures = {isService ? figureOf(one.spans, "") : Figure{},
                 one.timedSpans == 0 ? Figure{.text = "no times"} : figureOf(meanDurationOf(one), "ns"),
                 {.text = execution.text, .exact = execution.exact},
                 {.text = execution.share, .exact = execution.exact, .fraction = execution.fraction},
                 isService || one.errors > 0 ? figureOf(one.errors, "") : Figure{}};
  return row;
}

TablePage SpanList::page(const TableQuery& query, const Column<NodeId, uint8_t>& isMatch) {
  TablePage page{.columns = {{"spans", "Spans"},
                             {"duration", "Mean duration"},
                             {"execution", "Execution"},
                             {"share", "Share"},
                             {"errors", "Errors"},
                             {"name", "Service"}},
                 .first = query.first};
  if (const Sort sort = page.sortAs(query.sort, 2); std::exchange(orderedBy_, sort) != sort) order(sort, isMatch);
  const NodeId selected = query.selectedNode == kRoot<NodeId> ? kNone<NodeId> : query.selectedNode;
  if (std::exchange(revealed_, selected) != selected && selected != kNone<NodeId>) {
    isOpen_[analysis_->tree().service(selected)] = 1;
    lines_.clear();
  }
  if (lines_.empty()) {
    for (uint32_t index = 0; index < groups_.size(); ++index) {
      lines_.push_back({.group = index});
      if (isOpen_[groups_[index].service.name] == 0) continue;
      for (const NodeId span : groups_[index].spans) lines_.push_back({.group = index, .span = span});
    }
  }
  page.count = lines_.size();
  if (lines_.empty()) page.note = "No span matches the search.";
  if (const auto found = selected == kNone<NodeId> ? lines_.end() : std::ranges::find(lines_, selected, &Line::span);
      found != lines_.end())
    page.selected = found - lines_.begin();
  for (const size_t index : page.asked(query.count)) page.rows.push_back(rowFor(lines_[index]));
  return page;
}

void SpanList::toggle(std::string_view service) {
  const StringId name = analysis_->traces().strings.find(service);
  if (name == kNone<StringId> || isOpen_.empty()) return;
  isOpen_[name] ^= 1U;
  lines_.clear();
}

void SpanList::openAll(bool areOpen) {
  std::ranges::fill(isOpen_, areOpen ? 1 : 0);
  lines_.clear();
}

} // namespace flamelet
