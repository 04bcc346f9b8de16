#include "present/trace/readable_values.h"

#include "base/text.h"
#include "json/json_tree.h"

namespace flamelet {
namespace {

// The length of the quoted text at the start, with its quotes; or 1 if no quote is there.
size_t quotedLength(std::string_view text, std::string_view quotes) {
  if (!quotes.contains(text.front())) return 1;
  size_t at = 1;
  while (at < text.size() && text[at] != text.front()) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

// Works on the text, because parsing and printing it would round long numbers and drop repeated keys.
std::string indentedJson(std::string_view json) {
  std::string text;
  size_t depth = 0;
  const auto breakLine = [&] { text.append("\n").append(2 * depth, ' '); };
  char before = ' ';
  while (!(json = trimStart(json)).empty()) {
    const std::string_view token = json.substr(0, quotedLength(json, "\""));
    json.remove_prefix(token.size());
    const bool wasOpened = before == '{' || before == '[';
    const bool closes = token == "}" || token == "]";
    depth = depth + (wasOpened ? 1 : 0) - (closes ? 1 : 0);
    if (wasOpened != closes || before == ',') breakLine();
    text.append(before == ':' ? " " : "").append(token);
    before = token.front();
  }
  return text;
}

// Leaves other text as it is.
std::string brokenSql(std::string_view sql) {
  const std::string lower = lowerCased(sql);
  if (!startsWithAny(lower, {"select ", "insert into ", "update ", "delete from ", "with "})) return std::string(sql);
  std::string text(sql);
  for (size_t at = 0; at < text.size(); at += quotedLength(sql.substr(at), "'\"`")) {
    const std::string_view rest = std::string_view(lower).substr(at);
    if (startsWithAny(rest, {" from ", " where ", " group by ", " order by ", " having ", " limit ", " values ",
                             " set ", " inner join ", " left join ", " left outer join ", " union ", " returning "}))
      text[at] = '\n';
  }
  return text;
}

std::string unindented(std::string_view text) {
  std::vector<std::string_view> lines;
  size_t shared = SIZE_MAX;
  for (text = trimEnd(text); !text.empty();) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (!trim(line).empty()) shared = std::min(shared, line.size() - trimStart(line).size());
    if (shared != SIZE_MAX) lines.push_back(line);
  }
  std::string joined;
  for (const std::string_view line : lines)
    joined.append(joined.empty() ? "" : "\n").append(line.substr(std::min(shared, line.size())));
  return joined;
}

} // namespace

std::string readableValue(std::string_view text) {
  constexpr size_t kShortest = 40;
  constexpr size_t kLongest = 100'000;
  if (text.size() < kShortest || text.size() > kLongest) return std::string(text);
  if (startsWithAny(trimStart(text), {"{", "["}) && parseJson(text)) return indentedJson(text);
  return text.contains('\n') ? unindented(text) : brokenSql(text);
}

} // namespace flamelet
