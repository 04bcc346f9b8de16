#pragma once

#include "commands/command.h"
#include "findings/findings.h"

// Text and Markdown output that several commands share.
namespace flamelet {

using TextRows = std::vector<std::vector<std::string>>;

// `cpu: 12.1 s in total`, as a line.
std::string titleLine(const ProfilePresenter& presenter, Style style = Style::Text);

// ` Did you mean "x"?`, or nothing. It looks at all of the profile's functions, whatever is filtered.
std::string nearestFunction(const ProfilePresenter& presenter, std::string_view name);
std::unexpected<Error> noSuchFunction(const ProfilePresenter& presenter, std::string_view name);
// A warning if the query leaves nothing because it focuses on a function that the profile does not have.
std::string misnamedFocus(const ProfilePresenter& presenter);

// A line that says how many rows the limit left out, if any.
std::string restNote(size_t shown, size_t count, std::string_view noun, Style style = Style::Text);

std::string factLines(const std::vector<Entry>& facts);
std::string findingLines(const std::vector<Finding>& findings, Style style);

struct CostLine {
  std::string name;
  uint32_t depth = 0;
  double self = 0;
  double total = 0;
  std::optional<double> own; // only in a table of functions

  JSON_FIELDS(TreeNode, name, depth, self, total)
};

// A table whose last column is a name, and whose others are figures. The first row has the headings.
std::string namedFigures(TextRows rows, Style style = Style::Text);

// Self and total values with their percentages, and names indented by depth.
std::string costTable(const ProfilePresenter& presenter, std::string_view heading, const std::vector<CostLine>& lines,
                      Style style = Style::Text);

// Escapes Markdown's punctuation, so that text from a file stays text.
std::string markdownText(std::string_view text);

} // namespace flamelet
