#include "export/csv.h"

#include "base/numbers.h"
#include "text/terminal.h"

namespace flamelet {
namespace {

class CsvWriter {
public:
  explicit CsvWriter(Spill spill = {}) : spill_(std::move(spill)) {}

  // A spreadsheet runs a cell that starts as a formula does, quoted or not; an apostrophe makes it text.
  CsvWriter& text(std::string_view text) {
    const std::string shown = printable(text);
    const std::string_view start = trimStart(shown);
    std::string cell = !start.empty() && std::string_view("=+-@").contains(start.front()) ? "\"'" : "\"";
    for (const char byte : shown) cell.append(byte == '"' ? 2 : 1, byte);
    return add(cell + '"');
  }
  CsvWriter& number(std::optional<double> value) { return add(value ? exactText(*value) : ""); }
  void endRow() {
    csv_.replace(csv_.size() - 1, 1, "\r\n");
    spillIfLong(csv_, spill_);
  }
  std::string take() && { return std::move(csv_); }

private:
  CsvWriter& add(std::string_view cell) {
    csv_.append(cell).append(",");
    return *this;
  }

  Spill spill_;
  std::string csv_;
};

std::string withUnit(std::string_view title, std::string_view unit) {
  return unit.empty() ? std::string(title) : concat(title, " (", unit, ')');
}

} // namespace

std::string functionsAsCsv(ProfilePresenter& presenter, const Spill& spill) {
  const std::string& unit = presenter.result().metric.unit;
  CsvWriter csv(spill);
  csv.text("name").text("file").text(withUnit("self", unit)).text(withUnit("total", unit));
  if (presenter.diff())
    csv.text(withUnit("base self", unit))
        .text(withUnit("base total", unit))
        .text("scale")
        .text("self verdict")
        .text("verdict");
  const bool hasOrigins = !presenter.result().profile->isOfSpans();
  if (hasOrigins) csv.text("origin").text(withUnit("own", unit));
  if (hasOrigins && presenter.diff()) csv.text(withUnit("base own", unit));
  csv.endRow();
  for (const FunctionRow& row : presenter.functions()) {
    csv.text(presenter.nameOf(row.group)).text(presenter.fileOf(row.group)).number(row.self).number(row.total);
    if (presenter.diff()) {
      csv.number(row.base.self).number(row.base.total).number(presenter.result().tree.baseScale);
      csv.text(wordFor(presenter.judgeFunction(selfsOf(row), row.group)))
          .text(wordFor(presenter.judgeFunction(totalsOf(row), row.group)));
    }
    const Origin origin = presenter.result().origins().of(row.group);
    const auto ifOwn = [&](double value) { return origin == Origin::Own ? std::optional(value) : std::nullopt; };
    if (hasOrigins) csv.text(wordFor(origin)).number(ifOwn(row.own));
    if (hasOrigins && presenter.diff()) csv.number(ifOwn(row.baseOwn));
    csv.endRow();
  }
  return std::move(csv).take();
}

std::string spansAsCsv(TraceAnalysis& analysis, const Spill& spill) {
  const SpanTree& tree = analysis.tree();
  CsvWriter csv(spill);
  for (const std::string_view title : {"id", "parent", "service", "name", "start (ns)", "duration (ns)",
                                       "execution (ns)", "gap (ns)", "critical (ns)", "error"})
    csv.text(title);
  csv.endRow();
  for (const NodeId node : parentsFirst(tree.parent)) {
    const auto time = [&](auto ns) {
      return tree.isTimed(node) ? std::optional(static_cast<double>(ns)) : std::nullopt;
    };
    csv.text(analysis.idOf(node)).text(tree.parent[node] == kRoot<NodeId> ? "" : analysis.idOf(tree.parent[node]));
    csv.text(analysis.traces().strings[tree.service(node)]).text(tree.name(node));
    csv.number(time(tree.times[node].from))
        .number(time(tree.times[node].length()))
        .number(time(analysis.execution().ns[node]));
    csv.number(time(analysis.execution().gapNs[node]))
        .number(time(analysis.critical().ns[node]))
        .number(tree.isError(node) ? 1 : 0)
        .endRow();
  }
  return std::move(csv).take();
}

std::string asCsv(const TablePage& page) {
  const bool hasLinks = !page.rows.empty() && page.rows.front().link;
  CsvWriter csv;
  csv.text(page.columns.back().title);
  if (hasLinks) csv.text("Trace").text("Span");
  for (const TablePage::Heading& heading : page.columns | std::views::take(page.columns.size() - 1))
    csv.text(withUnit(heading.title, heading.unit));
  csv.endRow();
  for (const TablePage::Row& row : page.rows) {
    csv.text(row.name);
    if (row.link) csv.text(row.link->trace).text(row.link->span.value_or(""));
    for (const Figure& figure : row.figures) csv.number(figure.value);
    csv.endRow();
  }
  return std::move(csv).take();
}

} // namespace flamelet
