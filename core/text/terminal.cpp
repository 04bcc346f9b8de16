#include "text/terminal.h"

#include "base/text.h"
#include "base/utf8.h"

#include <algorithm>

namespace flamelet {

std::string printable(std::string_view text) {
  std::string shown;
  size_t copied = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::optional<Control> control =
        text[at] >= ' ' && text[at] <= '~' ? std::nullopt : controlAt(text.substr(at));
    if (!control) continue;
    shown += concat(text.substr(copied, at - copied), "\\u", toHex(control->codePoint, 4));
    copied = std::min(at + control->size, text.size());
    at = copied - 1;
  }
  return concat(shown, text.substr(copied));
}

std::string alignColumns(const std::vector<Align>& columns, std::vector<std::vector<std::string>> rows) {
  std::vector<size_t> widths(columns.size());
  for (std::vector<std::string>& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(row[column]);
      widths[column] = std::max(widths[column], characterCount(row[column]));
    }
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      const size_t padding = widths[column] - characterCount(row[column]);
      if (columns[column] == Align::Right) text.append(padding, ' ');
      text += row[column];
      if (column + 1 < row.size()) text.append(2 + (columns[column] == Align::Left ? padding : 0), ' ');
    }
    text += '\n';
  }
  return text;
}

} // namespace flamelet
