#include "trace/operation_names.h"

namespace flamelet {
namespace {

bool isWordByte(char byte) {
  return isDigit(byte) || isLower(byte) || isUpper(byte) || byte == '_' || static_cast<uint8_t>(byte) >= 0x80;
}

bool isHexDigit(char byte) { return isDigit(byte) || (toLower(byte) >= 'a' && toLower(byte) <= 'f'); }

size_t lengthWhile(std::string_view text, bool (*holds)(char)) {
  return std::ranges::find_if_not(text, holds) - text.begin();
}

std::string firstWordLowered(std::string_view text) {
  std::string word(text.substr(0, lengthWhile(text, isWordByte)));
  std::ranges::transform(word, word.begin(), toLower);
  return word;
}

// `SELECT products` and `DELETE /carts/7` start alike, and are not.
bool isSql(std::string_view name) {
  name = trimStart(name);
  const std::string verb = firstWordLowered(name);
  const std::string_view rest = trimStart(name.substr(verb.size()));
  return isOneOf(verb, {"select", "insert", "update", "delete", "with", "merge", "replace", "call"}) &&
         !startsWithAny(rest, {"/", "http:", "https:"}) && rest.find_first_of(" \n(") != std::string_view::npos;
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

// A list of any length, `IN (1, 2, 3)`, becomes one placeholder.
void appendPlaceholder(std::string& sql) {
  const std::string_view before = trimEnd(sql);
  if (before.ends_with("?,")) {
    sql.resize(before.size() - 1);
  } else {
    sql += '?';
  }
}

std::string withoutLiterals(std::string_view text) {
  std::string sql;
  while (!text.empty()) {
    size_t size = std::max<size_t>(lengthWhile(text, isWordByte), 1);
    if (text.front() == '$') size += lengthWhile(text.substr(1), isDigit);
    if (text.front() == '\'') size = quotedLength(text);
    if (isDigit(text.front())) size = lengthWhile(text, [](char byte) { return isWordByte(byte) || byte == '.'; });
    if (text.front() == '\'' || text.front() == '?' || isDigit(text.front()) || (text.front() == '$' && size > 1)) {
      appendPlaceholder(sql);
    } else {
      sql += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return sql;
}

bool startsWithUuid(std::string_view text) {
  constexpr std::string_view kShape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  return text.size() >= kShape.size() &&
         std::ranges::equal(kShape, text.substr(0, kShape.size()),
                            [](char shape, char byte) { return shape == '-' ? byte == '-' : isHexDigit(byte); });
}

bool isAlphanumeric(char byte) { return isWordByte(byte) && byte != '_'; }

// `v2`, `oauth2`, `s3` and `sha256` are words. So is a small number outside a path, as in `HTTP/1.1` or `step 2`.
bool isId(std::string_view word, bool isWholeSegment) {
  const auto digits = static_cast<size_t>(std::ranges::count_if(word, isDigit));
  if (digits == word.size()) return isWholeSegment || digits >= 3;
  if (word.starts_with("0x")) word.remove_prefix(2);
  if (word.size() >= 7 && digits >= 2 && std::ranges::all_of(word, isHexDigit)) return true;
  return digits >= 5 || (word.size() >= 16 && digits >= 4);
}

std::string withoutIds(std::string_view text) {
  std::string name;
  while (!text.empty()) {
    const size_t size = startsWithUuid(text) ? 36 : lengthWhile(text, isAlphanumeric);
    const std::string_view word = text.substr(0, std::max<size_t>(size, 1));
    text.remove_prefix(word.size());
    const bool isWholeSegment = !name.empty() && std::string_view("/=:#").contains(name.back()) &&
                                !name.ends_with("HTTP/") && (text.empty() || text.front() != '.');
    name += startsWithUuid(word) || (size > 0 && isId(word, isWholeSegment)) ? "{id}" : word;
  }
  return name;
}

bool isBareVerb(std::string_view name) {
  if (startsWithAny(name, {"HTTP ", "http "})) name.remove_prefix(5);
  const std::string verb = firstWordLowered(name);
  return verb.size() == name.size() &&
         isOneOf(verb, {"get", "post", "put", "patch", "delete", "head", "options", "http"});
}

std::string_view hostOf(std::string_view url) {
  const size_t scheme = url.find("://");
  if (scheme == std::string_view::npos) return "";
  const std::string_view authority = url.substr(scheme + 3, url.find_first_of("/?#", scheme + 3) - scheme - 3);
  return authority.substr(authority.rfind('@') + 1);
}

std::string_view pathOf(std::string_view url) {
  const size_t scheme = url.find("://");
  const size_t start = url.find_first_of("/?#", scheme == std::string_view::npos ? 0 : scheme + 3);
  return start == std::string_view::npos ? "" : url.substr(start, url.find_first_of("?#", start) - start);
}

// A server is known by what it serves. A client is known by whom it calls, and by its path if the peer has no name.
std::string qualifierOf(const Traces& traces, SpanId span) {
  const std::string_view route = attributeOf(traces, span, {"http.route", "url.template"});
  if (!route.empty()) return std::string(route);
  const std::string_view url =
      attributeOf(traces, span, {"url.full", "http.url", "url.path", "http.path", "http.target"});
  const std::string path = withoutIds(pathOf(url));
  if (traces.spans.kind[span] == SpanKind::Server) return path;
  std::string_view peer = attributeOf(
      traces, span,
      {"peer.service", "service.peer.name", "server.address", "net.peer.name", "peer.hostname", "http.host"});
  if (peer.empty()) peer = hostOf(url);
  const bool isAddress = peer.empty() || isDigit(peer.front()) || startsWithAny(peer, {"localhost", "[", ":"});
  return isAddress && !path.empty() ? path : std::string(peer);
}

} // namespace

std::string templated(std::string_view name) {
  if (isSql(name)) return withoutLiterals(name);
  // In a route's pattern, `(?P<id>` and `/:id?` have question marks too.
  const size_t query = name.find('?', name.find('/'));
  const bool hasQuery = query != std::string_view::npos && name[query - 1] != '(' && name.substr(query).contains('=');
  return withoutIds(hasQuery ? name.substr(0, query) : name);
}

StringId OperationNames::of(SpanId span) {
  const std::string_view name = traces_->strings[traces_->spans.name[span]];
  const uint32_t place = names_.intern(traces_->spans.name[span]);
  if (place == known_.size())
    known_.push_back({.operation = operations_.intern(templated(name)), .isBareVerb = isBareVerb(name)});
  const std::string qualifier = known_[place].isBareVerb ? qualifierOf(*traces_, span) : "";
  return qualifier.empty() ? known_[place].operation : operations_.intern(concat(name, ' ', qualifier));
}

} // namespace flamelet
