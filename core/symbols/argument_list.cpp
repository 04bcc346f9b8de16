#include "symbols/argument_list.h"

#include "base/text.h"

namespace flamelet {
namespace {

// The return type in a JVM descriptor, such as `V` or `[Ljava/lang/String;`.
bool isJvmType(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('['), text.size()));
  return text.size() == 1 ? std::string_view("VZBCSIJFD").contains(text.front())
                          : text.starts_with('L') && text.ends_with(';');
}

// True for what may follow an argument list: qualifiers, a note such as `[clone .cold]`, or a return type.
bool mayFollowArguments(std::string_view text) {
  if (isJvmType(text) || (trimStart(text).starts_with('[') && text.ends_with(']'))) return true;
  for (const std::string_view qualifier : {" const", " volatile", " &&", " &"}) {
    if (text.starts_with(qualifier)) text.remove_prefix(qualifier.size());
  }
  return text.empty() || (text.starts_with(" [") && text.ends_with(']'));
}

bool hasNativeType(std::string_view arguments) {
  const std::string_view first = arguments.substr(0, arguments.find_first_of(" ,"));
  return arguments.find_first_of("*&") != std::string_view::npos || arguments.contains("::") ||
         isOneOf(first, {"void", "bool", "char", "short", "int", "long", "unsigned", "float", "double"});
}

} // namespace

std::string_view withoutArgumentList(std::string_view name) {
  const size_t close = name.rfind(')');
  // V8 names a compiled regular expression for its source.
  if (close == std::string_view::npos || !mayFollowArguments(name.substr(close + 1)) || name.starts_with("RegExp"))
    return name;
  const size_t open = openingBracketOf(name, close);
  if (open == std::string_view::npos || open == 0) return name;
  const std::string_view before = name.substr(0, open);
  const bool isCallOperator = close == open + 1 && (before == "operator" || before.ends_with("::operator"));
  const bool followsName = !std::string_view(" .:/\\").contains(before.back()) || before.ends_with("operator/");
  return followsName && !isCallOperator ? before : name;
}

std::string_view withoutNativeArguments(std::string_view name) {
  const std::string_view bare = withoutArgumentList(name);
  if (bare.size() == name.size()) return name;
  const std::string_view arguments = name.substr(bare.size() + 1, name.rfind(')') - bare.size() - 1);
  // Managed languages have types too, but join their names with dots, and keep their overloads apart.
  const bool isPlainC = bare.find_first_of(". !") == std::string_view::npos && hasNativeType(arguments);
  return isPlainC || (bare.contains("::") && !bare.contains('.')) ? bare : name;
}

} // namespace flamelet
