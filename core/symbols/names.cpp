#include "symbols/names.h"

#include "base/text.h"

#include <optional>
#include <vector>

namespace flamelet {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// Finds the separator outside any brackets.
std::vector<size_t> findOutsideBrackets(std::string_view name, std::string_view separator) {
  std::vector<size_t> places;
  int depth = 0;
  for (size_t at = 0; at < name.size(); ++at) {
    if (depth == 0 && name[at] == separator.front() && name.substr(at).starts_with(separator)) places.push_back(at);
    if (name[at] == '<' || name[at] == '(' || name[at] == '[') ++depth;
    if (depth > 0 && (name[at] == '>' || name[at] == ')' || name[at] == ']')) --depth;
  }
  return places;
}

// Go's `(*T)` and C++'s `(anonymous namespace)` follow a separator; an argument list follows a name.
std::string_view withoutArguments(std::string_view name) {
  for (const size_t at : findOutsideBrackets(name, "(")) {
    if (at > 0 && !std::string_view(".: ").contains(name[at - 1]) && !name.substr(0, at).ends_with("operator"))
      return name.substr(0, at);
  }
  return name;
}

// `work (app/jobs.py:12)`
std::optional<NameParts> withFileInParentheses(std::string_view name) {
  const size_t open = name.rfind(" (");
  if (open == kNowhere || open == 0 || !name.ends_with(')')) return std::nullopt;
  const std::string_view place = name.substr(open + 2, name.size() - open - 3);
  return NameParts{.package = place.substr(0, place.rfind(':')), .brief = name.substr(0, open)};
}

// `std::vector<int>::push_back`
std::optional<NameParts> withNamespaces(std::string_view name) {
  std::vector<size_t> places = findOutsideBrackets(name, "::");
  constexpr size_t kRustHashSize = std::string_view("::h0123456789abcdef").size();
  if (!places.empty() && name.size() - places.back() == kRustHashSize && name[places.back() + 2] == 'h' &&
      name.find_first_not_of("0123456789abcdef", places.back() + 3) == kNowhere) {
    name = name.substr(0, places.back());
    places.pop_back();
  }
  if (places.empty()) return std::nullopt;
  return NameParts{.package = name.substr(0, places.front()),
                   .brief = places.size() < 2 ? name : name.substr(places[places.size() - 2] + 2)};
}

// `net/http.(*conn).serve`, `java/util/HashMap.get`, `java.util.HashMap.get`
NameParts withDots(std::string_view name) {
  const std::vector<size_t> slashes = findOutsideBrackets(name, "/");
  const size_t lastPart = slashes.empty() ? 0 : slashes.back() + 1;
  const std::string_view rest = name.substr(lastPart);
  const std::vector<size_t> dots = findOutsideBrackets(rest, ".");
  const auto cutAt = [&](size_t at) { return NameParts{.package = name.substr(0, at), .brief = name.substr(at + 1)}; };
  if (dots.empty() || dots.front() == 0 || dots.back() + 1 == rest.size() || name.contains(' ')) return {.brief = name};
  const bool startsAsClass = isUpper(rest.front());
  if (startsAsClass && lastPart > 0) return cutAt(lastPart - 1);
  if (dots.size() == 1 && startsAsClass) return {.package = rest.substr(0, dots.front()), .brief = name};
  // GCC's clones, such as `memcpy.isra.0`, have no package.
  if (isDigit(rest[dots.back() + 1]) && dots.size() == 2 && !rest.contains(".func")) return {.brief = name};
  const size_t beforeClass = dots[dots.size() < 2 ? 0 : dots.size() - 2];
  const bool endsInClassAndMethod = lastPart == 0 && dots.size() >= 2 && isUpper(rest[beforeClass + 1]);
  return cutAt(endsInClassAndMethod ? beforeClass : lastPart + dots.front());
}

} // namespace

NameParts splitName(std::string_view name) {
  if (const auto parts = withFileInParentheses(name)) return *parts;
  name = withoutArguments(name);
  if (const auto parts = withNamespaces(name)) return *parts;
  return withDots(name);
}

} // namespace flamelet
