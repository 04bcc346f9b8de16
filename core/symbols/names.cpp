#include "symbols/names.h"

#include "base/text.h"
#include "symbols/argument_list.h"
#include "symbols/placed_name.h"
#include "symbols/source_files.h"
#include "symbols/symbols.h"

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
    const bool isArrow = name[at] == '>' && at > 0 && name[at - 1] == '-';
    if (std::string_view("<([{").contains(name[at])) ++depth;
    if (depth > 0 && !isArrow && std::string_view(">)]}").contains(name[at])) --depth;
  }
  return places;
}

std::optional<NameParts> withPlace(std::string_view name) {
  if (const std::optional<PlacedName> place = parsePlacedName(name);
      place && place->withoutLine != place->function && place->function != kTopLevel) {
    // The place is all that tells an anonymous function from others.
    const bool keepsPlace = isAnonymous(place->function) || place->function.empty();
    if (name == concat(place->function, ' ', place->file))
      return NameParts{.package = place->file, .brief = concat(place->function, ' ', lastPartsOf(place->file, 1))};
    return NameParts{.package = place->file, .brief = std::string(keepsPlace ? name : place->function)};
  }
  // The binary that tells a function from its namesakes.
  const size_t open = name.rfind(" (");
  if (open == kNowhere || open == 0 || !name.ends_with(')')) return std::nullopt;
  return NameParts{.package = name.substr(open + 2, name.size() - open - 3),
                   .brief = std::string(name.substr(0, open))};
}

// The code at the top level of a script, or a binary with no symbols, is named for its file.
std::optional<NameParts> asFile(std::string_view name) {
  const bool isAbsolute = startsWithAny(name, {"/", "./", "../"}) || name.contains(":\\");
  // Without a folder, `main.go` could be a function.
  if (!isAbsolute && !isScriptFile(name)) return std::nullopt;
  return NameParts{.package = name, .brief = std::string(lastPartsOf(name, 1))};
}

// Rust's `<&mut a::Type<T> as b::Trait>` becomes `a::Type<T>`.
std::string_view selfTypeOf(std::string_view part) {
  while (part.starts_with('<') && part.ends_with('>')) {
    part = part.substr(1, part.size() - 2);
    if (const std::vector<size_t> as = findOutsideBrackets(part, " as "); !as.empty())
      part = part.substr(0, as.front());
    for (const std::string_view pointer : {"&", "mut ", "*const ", "*mut ", "dyn "}) {
      if (part.starts_with(pointer)) part.remove_prefix(pointer.size());
    }
    if (part.starts_with("<<")) break; // deeper nesting would make this quadratic
  }
  return part;
}

// Splits at `::`, but leaves Rust's `::<T>` with the name before it.
std::vector<std::string_view> scopesOf(std::string_view name) {
  std::vector<std::string_view> scopes;
  size_t start = 0;
  for (const size_t at : findOutsideBrackets(name, "::")) {
    if (at < start || (name.substr(at).starts_with("::<") && !name.substr(at).starts_with("::<lambda"))) continue;
    scopes.push_back(name.substr(start, at - start));
    start = at + 2;
  }
  scopes.push_back(name.substr(start));
  return scopes;
}

// `std::vector<int>::push_back`, `<app::Counter<T> as app::Sink>::add`
std::optional<NameParts> withNamespaces(std::string_view name) {
  std::vector<std::string_view> scopes = scopesOf(name);
  const std::string_view last = scopes.back();
  const bool isRustHash =
      last.size() == 17 && last.front() == 'h' && last.find_first_not_of("0123456789abcdef", 1) == kNowhere;
  const bool isLambdaBody = last == "operator()" && scopes.size() > 2 &&
                            startsWithAny(scopes[scopes.size() - 2], {"{lambda", "'lambda", "$_", "<lambda"});
  if ((isRustHash && scopes.size() > 1) || isLambdaBody) scopes.pop_back();
  if (scopes.size() == 1)
    return isRustHash ? std::optional(NameParts{.brief = std::string(scopes.front())}) : std::nullopt;
  // A type's arguments can be so long that the method after them would be cut off.
  std::string_view owner = scopesOf(selfTypeOf(scopes[scopes.size() - 2])).back();
  owner = owner.substr(0, std::min(owner.find_first_of("<(", 1), owner.find("::<")));
  if (startsWithAny(owner, {"{", "[", "("})) owner = scopesOf(selfTypeOf(scopes[scopes.size() - 2])).back();
  return NameParts{.package = scopesOf(selfTypeOf(scopes.front())).front(),
                   .brief = concat(owner, "::", scopes.back())};
}

// `net/http.(*conn).serve`, `java/util/HashMap.get`, `java.util.HashMap.get`
NameParts withDots(std::string_view name) {
  const std::vector<size_t> slashes = findOutsideBrackets(name, "/");
  const size_t lastPart = slashes.empty() ? 0 : slashes.back() + 1;
  const std::string_view rest = name.substr(lastPart);
  const std::vector<size_t> dots = findOutsideBrackets(rest, ".");
  const auto cutAt = [&](size_t at) {
    return NameParts{.package = name.substr(0, at), .brief = std::string(name.substr(at + 1))};
  };
  if (dots.empty() || dots.front() == 0 || dots.back() + 1 == rest.size() || name.contains(' '))
    return {.brief = std::string(name)};
  const bool startsAsClass = isUpper(rest.front());
  if (startsAsClass && lastPart > 0) return cutAt(lastPart - 1);
  if (dots.size() == 1 && startsAsClass) return {.package = rest.substr(0, dots.front()), .brief = std::string(name)};
  // Clones such as `memcpy.isra.0`, versions such as `python3.11` and libraries have no package.
  const bool endsInNumber = isDigit(rest[dots.back() + 1]) && !rest.contains(".func");
  if (lastPart == 0 && ((endsInNumber && dots.size() <= 2) || rest.ends_with(".so") || rest.contains(".so.")))
    return {.brief = std::string(name)};
  const size_t beforeClass = dots[dots.size() < 2 ? 0 : dots.size() - 2];
  const bool endsInClassAndMethod = lastPart == 0 && dots.size() >= 2 && isUpper(rest[beforeClass + 1]);
  return cutAt(endsInClassAndMethod ? beforeClass : lastPart + dots.front());
}

} // namespace

NameParts splitName(std::string_view name) {
  if (std::optional<NameParts> parts = withPlace(name)) return *std::move(parts);
  // A symbol's version, as in `memcpy@@GLIBC_2.14`.
  if (const size_t at = name.find('@'); at != kNowhere && at > 0 && isDigit(name.back()) && !name.contains('/'))
    name = name.substr(0, at);
  name = withoutArgumentList(name);
  if (std::optional<NameParts> parts = withNamespaces(name)) return *std::move(parts);
  if (std::optional<NameParts> parts = asFile(name)) return *std::move(parts);
  return withDots(name);
}

std::string_view withoutLeadingType(std::string_view name) {
  if (!name.contains("::")) return name;
  if (name.starts_with('<')) {
    const size_t as = name.find(" as ");
    if (as < name.find("::")) return name.substr(as + 4);
    name.remove_prefix(name.find_first_not_of("<&*[("));
    return startsWithAny(name, {"mut ", "dyn ", "const "}) ? name.substr(name.find(' ') + 1) : name;
  }
  if (!name.ends_with('>')) return name; // only a template's name has a return type
  const std::vector<size_t> spaces = findOutsideBrackets(name.substr(0, name.find("operator")), " ");
  return spaces.empty() ? name : name.substr(spaces.back() + 1);
}

std::string_view lambdaInvokedBy(std::string_view name) {
  if (!startsWithAny(name, {"std::_Function_handler<", "std::thread::_State_impl<"}) ||
      !(name.ends_with("::_M_invoke") || name.ends_with("::_M_run")))
    return "";
  // The callable is the second argument of the one, and the first of a tuple in the other.
  constexpr std::string_view kTuple = "std::tuple<";
  const bool isThread = name.ends_with("::_M_run");
  std::string_view rest = name.substr(
      isThread ? std::min(name.find(kTuple), name.size() - kTuple.size()) + kTuple.size() : name.find('<') + 1);
  if (const std::vector<size_t> commas = findOutsideBrackets(rest, ", "); !commas.empty())
    rest = isThread ? rest.substr(0, commas.front()) : rest.substr(commas.front() + 2);
  for (const std::string_view mark : {"::{lambda", "::$_", "::'lambda"}) {
    if (const std::vector<size_t> at = findOutsideBrackets(rest, mark); !at.empty())
      return rest.substr(0, at.front() + mark.size());
  }
  return "";
}

std::string holderOf(std::string_view name) {
  if (const std::string_view lambda = lambdaInvokedBy(name); !lambda.empty()) name = lambda;
  // Ruby's `block in total`, and `block (2 levels) in total`.
  if (const size_t in = name.find(" in "); name.starts_with("block ") && in != kNowhere)
    return std::string(name.substr(in + 4));
  // Java's `Cart.lambda$total$1`, Scala's `Cart.$anonfun$total$1`, and .NET's `Cart.<Total>b__0`.
  for (const std::string_view mark : {".lambda$", ".$anonfun$", ".<"}) {
    const size_t at = name.find(mark);
    if (at == kNowhere || (mark == ".<" && !name.contains(">b__"))) continue;
    const std::string_view rest = name.substr(at + mark.size());
    return concat(name.substr(0, std::min(at, name.find("+<>c"))), '.', rest.substr(0, rest.find_first_of("$>")));
  }
  size_t end = kNowhere;
  for (const std::string_view mark : {".func", ".gowrap", ".deferwrap", "-range"}) {
    const size_t at = name.find(mark);
    if (at != kNowhere && at + mark.size() < name.size() && isDigit(name[at + mark.size()])) end = std::min(end, at);
  }
  for (const std::string_view mark : {"::{lambda", "::$_", "::'lambda", "::<lambda", "::{{closure}}", "::{closure",
                                      "::{async_block", "$lambda", "._omp_fn.", ".<locals>.<"}) {
    // A mark inside brackets is of a template's argument.
    if (!name.contains(mark)) continue;
    if (const std::vector<size_t> at = findOutsideBrackets(name, mark); !at.empty()) end = std::min(end, at.front());
  }
  return std::string(end == kNowhere ? "" : withoutArgumentList(name.substr(0, end)));
}

} // namespace flamelet
