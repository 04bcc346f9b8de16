#include "trace/templating.h"

#include "base/text.h"

namespace flamelet {
namespace {

bool isAlphanumeric(char byte) {
  return isDigit(byte) || isLower(byte) || isUpper(byte) || static_cast<uint8_t>(byte) >= 0x80;
}
bool isWordByte(char byte) { return isAlphanumeric(byte) || byte == '_'; }
bool isHexDigit(char byte) { return isDigit(byte) || (toLower(byte) >= 'a' && toLower(byte) <= 'f'); }

size_t lengthWhile(std::string_view text, bool (*holds)(char)) {
  return std::ranges::find_if_not(text, holds) - text.begin();
}

// Needs more than a leading keyword: `update user's picture` and `DELETE /carts/7` are not SQL.
bool isSql(std::string_view name) {
  std::string text(name);
  std::ranges::transform(text, text.begin(), [](char byte) { return isSpace(byte) ? ' ' : toLower(byte); });
  std::string_view start = trimStart(text);
  if (start.starts_with("/*") && start.contains("*/")) start.remove_prefix(start.find("*/") + 2);
  start.remove_prefix(std::min(start.find_first_not_of(" ("), start.size()));
  const std::string_view verb = start.substr(0, start.find(' '));
  if (verb == "select") return start.contains(" from ") || start.find_first_of("('") != std::string_view::npos;
  if (verb == "update") return start.contains(" set ");
  if (verb == "with") return start.contains(" as (");
  if (isOneOf(verb, {"exec", "execute"})) return start.contains(" '") || start.contains(" @");
  return startsWithAny(start, {"insert into ", "delete from ", "merge into ", "replace into "}) ||
         (verb == "call" && start.ends_with(')'));
}

// A doubled quote stands for one, and a literal may have been cut off by the tracer.
size_t quotedLength(std::string_view text) {
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '\\' || text.substr(at).starts_with("''")) {
      ++at;
    } else if (text[at] == '\'') {
      return at + 1;
    }
  }
  return text.size();
}

// 0 unless the text starts with a literal or a parameter.
size_t literalLength(std::string_view text, std::string_view before) {
  if (text.front() == '\'') return quotedLength(text);
  if (text.front() == '?') return 1;
  before = trimEnd(before);
  const bool mayBeSigned = !before.empty() && std::string_view("(,=<>").contains(before.back());
  const size_t start = std::string_view(mayBeSigned ? "$:@-" : "$").contains(text.front()) ? 1 : 0;
  const size_t size = lengthWhile(text.substr(start), [](char byte) { return isWordByte(byte) || byte == '.'; });
  return size > 0 && (isDigit(text[start]) || text.front() == ':' || text.front() == '@') ? start + size : 0;
}

// A list of any length, `IN (1, 2, 3)` or `VALUES (1), (2)`, becomes its first member.
void dropRepeat(std::string& sql, std::string_view member) {
  if (!sql.ends_with(member)) return;
  std::string_view before = trimEnd(std::string_view(sql).substr(0, sql.size() - member.size()));
  if (!before.ends_with(',')) return;
  before = trimEnd(before.substr(0, before.size() - 1));
  if (before.ends_with(member)) sql.resize(before.size());
}

std::string withoutLiterals(std::string_view text) {
  std::string sql;
  while (!text.empty()) {
    const size_t literal = literalLength(text, sql);
    const size_t size = literal > 0 ? literal : std::max<size_t>(lengthWhile(text, isWordByte), 1);
    sql += literal > 0 ? "?" : text.substr(0, size);
    text.remove_prefix(size);
    dropRepeat(sql, "?");
    dropRepeat(sql, "(?)");
  }
  return sql;
}

// In the shape, `x` is a hex digit and `9` a decimal one.
bool startsAs(std::string_view text, std::string_view shape) {
  return text.size() >= shape.size() &&
         std::ranges::equal(shape, text.substr(0, shape.size()), [](char wanted, char byte) {
           if (wanted == '9') return isDigit(byte);
           return wanted == 'x' ? isHexDigit(byte) : byte == wanted;
         });
}

// `HTTP 404`, `SHA-256`, `HTTP/1.1` and `host.local:9080` have numbers that are not ids.
bool isNumberAnId(std::string_view before, size_t digits, std::string_view after) {
  const char opening = before.empty() ? ' ' : before.back();
  if (opening == ':') return !after.starts_with('/') && !before.substr(before.find_last_of(" /") + 1).contains('.');
  const bool isVersion = before.ends_with("HTTP/") || (after.size() > 1 && after[0] == '.' && isDigit(after[1]));
  return digits >= 4 || (!isVersion && std::string_view("/=#").contains(opening));
}

// `v2`, `oauth2`, `sha256` and `ed25519` are words.
bool isWordAnId(std::string_view word) {
  const auto digits = static_cast<size_t>(std::ranges::count_if(word, isDigit));
  size_t runs = 0;
  for (size_t at = 0; at < word.size(); ++at) runs += isDigit(word[at]) && (at == 0 || !isDigit(word[at - 1])) ? 1 : 0;
  if (word.starts_with("0x")) word.remove_prefix(2);
  return digits >= 6 || (word.size() >= 12 && runs >= 3) ||
         (word.size() >= 8 && digits >= 2 && std::ranges::all_of(word, isHexDigit));
}

// 0 unless the text starts with an id.
size_t idLength(std::string_view text, std::string_view before) {
  for (const std::string_view shape : {"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx", "9999-99-99"}) {
    if (startsAs(text, shape)) return shape.size();
  }
  if (before.ends_with('/')) {
    const std::string_view segment = text.substr(0, text.find_first_of("/ ?"));
    const size_t sign = segment.find('@');
    if (sign > 0 && segment.find('.', sign) != std::string_view::npos) return segment.size();
  }
  const std::string_view word = text.substr(0, lengthWhile(text, isAlphanumeric));
  if (word.empty()) return 0;
  const bool isId = std::ranges::all_of(word, isDigit) ? isNumberAnId(before, word.size(), text.substr(word.size()))
                                                       : isWordAnId(word);
  return isId ? word.size() : 0;
}

std::string withoutIds(std::string_view text) {
  std::string name;
  while (!text.empty()) {
    const size_t id = idLength(text, name);
    const size_t size = id > 0 ? id : std::max<size_t>(lengthWhile(text, isAlphanumeric), 1);
    name += id > 0 ? "{id}" : text.substr(0, size);
    text.remove_prefix(size);
  }
  return name;
}

} // namespace

std::string templated(std::string_view name) {
  if (isSql(name)) return withoutLiterals(name);
  // In a route's pattern, `(?P<id>` and `/:id?` have question marks too.
  const size_t query = name.find('?', name.find('/'));
  if (query == std::string_view::npos || name[query - 1] == '(' || !name.substr(query).contains('='))
    return withoutIds(name);
  const bool namesOperation =
      startsWithAny(name.substr(query + 1), {"operationName=", "Action=", "action=", "method="});
  return withoutIds(name.substr(0, namesOperation ? name.find('&', query) : query));
}

} // namespace flamelet
