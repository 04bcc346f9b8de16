#include "commands/printing.h"

#include "query/totals.h"
#include "text/quantities.h"
#include "text/suggestions.h"
#include "text/terminal.h"

namespace flamelet {

std::string titleLine(const ProfilePresenter& presenter, Style style) {
  const Metric& metric = presenter.result().metric;
  const std::optional<Finding> caveat = spanCaveat(presenter.result().query);
  const std::string title = concat(metric.name, ": ", presenter.text(signedTotal(metric)), " in total");
  return concat(style == Style::Markdown ? "### " + markdownText(title) : printable(title), '\n',
                caveat ? caveat->detail + '\n' : "");
}

std::string nearestFunction(const ProfilePresenter& presenter, std::string_view name) {
  const StringPool& pool = presenter.result().grouping.names;
  std::vector<std::string_view> names;
  for (const GroupId group : pool.ids()) names.push_back(pool[group]);
  return suggestionFor(name, names);
}

std::unexpected<Error> noSuchFunction(const ProfilePresenter& presenter, std::string_view name) {
  const bool isHidden = presenter.result().grouping.find(name) != kNone<GroupId>;
  const std::string nearest = isHidden ? "" : nearestFunction(presenter, name);
  return badRequest(concat("There is no function ", excerpt(name), isHidden ? " in the samples that are left" : "",
                           nearest.empty() ? "; `flamelet top` lists their names." : '.' + nearest));
}

std::string misnamedFocus(const ProfilePresenter& presenter) {
  const QueryResult& result = presenter.result();
  for (const Transform& transform : result.query.transforms) {
    Path names = transform.frame;
    if (transform.kind == TransformKind::Focus) names.push_back(transform.function);
    for (const std::string& name : names) {
      if (result.grouping.find(name) == kNone<GroupId> && presenter.functions(1).empty())
        return noSuchFunction(presenter, name).error().message;
    }
  }
  return "";
}

std::string restNote(size_t shown, size_t count, std::string_view noun, Style style) {
  if (shown == count) return "";
  // Without a blank line, Markdown would take the note for a row of the table above it.
  return concat(style == Style::Markdown ? "\n" : "", "… and ", countText(count - shown, concat("more ", noun)),
                "; --limit 0 shows all\n");
}

std::string factLines(const std::vector<Entry>& facts) {
  TextRows rows;
  for (const Entry& fact : facts) rows.push_back({fact.label, fact.text});
  return alignColumns({Align::Left, Align::Left}, std::move(rows));
}

std::string markdownText(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text))
    escaped += concat(std::string_view("\\`*_[]<>|~&#@$!").contains(byte) ? "\\" : "", byte);
  // A URL would become a link.
  for (size_t at = escaped.find("://"); at != std::string::npos; at = escaped.find("://", at + 2))
    escaped.insert(at, 1, '\\');
  return escaped;
}

std::string findingLines(const std::vector<Finding>& findings, Style style) {
  std::string text;
  for (const Finding& finding : findings) {
    const std::string more(trim(concat(finding.detail, ' ', finding.advice)));
    text +=
        style == Style::Markdown
            ? concat("- **", markdownText(finding.title), "**", more.empty() ? "" : "  \n  " + markdownText(more), '\n')
            : concat("* ", printable(finding.title), '\n', more.empty() ? "" : concat("  ", printable(more), '\n'));
  }
  return text;
}

std::string namedFigures(TextRows rows, Style style) {
  if (style == Style::Markdown) {
    std::string rule = "|\n|";
    for (size_t column = 1; column < rows.front().size(); ++column) rule += "--:|";
    std::string text;
    for (const std::vector<std::string>& row : rows) {
      for (const std::string& cell : row) text += concat("| ", markdownText(cell), ' ');
      text += &row == rows.data() ? rule + ":--|\n" : "|\n";
    }
    return text;
  }
  std::vector<Align> aligns(rows.front().size(), Align::Right);
  aligns.back() = Align::Left;
  return alignColumns(aligns, std::move(rows));
}

std::string costTable(const ProfilePresenter& presenter, std::string_view heading, const std::vector<CostLine>& lines,
                      Style style) {
  constexpr size_t kDeepestIndent = 60;
  const bool hasOwn = std::ranges::any_of(lines, [](const CostLine& line) { return line.own.has_value(); });
  TextRows rows = {{"Self", "%", "Total", "%"}};
  if (hasOwn) rows[0].insert(rows[0].end(), {"Own", "%"});
  rows[0].emplace_back(heading);
  for (const CostLine& line : lines) {
    const Figure self = presenter.figure(line.self);
    const Figure total = presenter.figure(line.total);
    const Figure own = line.own ? presenter.figure(*line.own) : Figure{};
    std::vector<std::string>& row = rows.emplace_back(std::vector{self.text, self.share, total.text, total.share});
    if (hasOwn) row.insert(row.end(), {own.text, own.share});
    row.push_back(std::string(std::min<size_t>(line.depth, kDeepestIndent), ' ') + line.name);
  }
  return '\n' + namedFigures(std::move(rows), style);
}

} // namespace flamelet
