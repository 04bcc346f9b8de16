#include "commands/source.h"

#include "commands/printing.h"
#include "present/profile/diff_text.h"
#include "present/profile/source_panel.h"
#include "text/terminal.h"

namespace flamelet {
namespace {

Result<GroupId> listedFunction(const CommandInput& input) {
  if (input.presenter->result().profile->isOfSpans())
    return badInput(concat(input.document->name, " holds spans, which have no source. Give a profile with it."));
  const std::string name = input.state->selection.name();
  if (const FunctionRow* const row = functionToList(*input.presenter, name)) return row->group;
  return name.empty() ? badRequest("No function has any value.") : noSuchFunction(*input.presenter, name);
}

ListedLine listedLineOf(const ProfilePresenter& presenter, const Listing::Line& line, bool hasBase) {
  ListedLine listed{.line = line.number, .text = line.text, .self = line.cost.self, .total = line.cost.total};
  if (hasBase) listed.base = line.base;
  for (const auto& [callee, total] : sortedCalls(line.cost))
    listed.calls.push_back({.function = std::string(presenter.nameOf(callee)), .total = total});
  return listed;
}

std::string codeOf(const SourceRow& row) {
  std::string code;
  for (const char byte : row.text.value_or("")) code += byte == '\t' ? std::string(4, ' ') : std::string(1, byte);
  if (row.line == 0) code = concat('(', code, ')');
  for (const SourceCall& call : row.calls)
    code += concat(&call == row.calls.data() ? "   → " : ", ", call.briefName, ' ', call.total);
  return code;
}

} // namespace

Result<SourceResult> sourceResult(const CommandInput& input) {
  const ProfilePresenter& presenter = *input.presenter;
  return listedFunction(input).transform([&](GroupId function) {
    const Listing listing = listingOf(presenter.result(), function, input.output.sources);
    SourceResult result{headerOf(presenter), std::string(presenter.nameOf(function))};
    if (!listing.file.empty()) result.file = listing.file;
    for (const Listing::Line& line : listing.lines)
      result.lines.push_back(listedLineOf(presenter, line, listing.hasBase));
    if (listing.unplaced.cost.total != 0 || listing.unplaced.base.total != 0)
      result.unplaced = listedLineOf(presenter, listing.unplaced, listing.hasBase);
    result.warnings = listing.warnings;
    return result;
  });
}

Result<std::string> sourceText(const CommandInput& input) {
  return listedFunction(input).transform([&](GroupId function) {
    const SourcePanel panel = sourcePanelOf(*input.presenter, function, input.output.sources);
    const auto& diff = input.presenter->diff();
    const std::string_view metric = input.presenter->result().metric.name;
    std::string text = (diff ? printable(concat(metric, ": ", scaleLine(*input.presenter, *diff))) + '\n'
                             : titleLine(*input.presenter)) +
                       printable(concat(panel.function, panel.file.empty() ? "" : " in ", panel.file)) + '\n';
    for (const std::string& warning : panel.warnings) text += printable(warning) + '\n';
    if (!panel.hasText && !panel.file.empty())
      text += "Its source was not found. --source DIR must name a folder that has this file.\n";
    TextRows rows = {panel.headings};
    rows[0].insert(rows[0].end(), {"Line", ""});
    for (const SourceRow& row : panel.rows) {
      if (row.followsGap && panel.hasText) rows.emplace_back(rows[0].size()).back() = "…";
      std::vector<std::string>& cells = rows.emplace_back();
      for (const Figure& figure : row.figures) cells.push_back(figure.text);
      cells.insert(cells.end(), {row.line == 0 ? "" : concat(row.line), codeOf(row)});
    }
    return panel.rows.empty() ? text : concat(text, '\n', namedFigures(std::move(rows)));
  });
}

} // namespace flamelet
