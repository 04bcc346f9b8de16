#include "symbols/argument_list.h"

#include "base/text.h"

namespace flamelet {
namespace {

// True for the end of a JVM descriptor such as `Ljava/lang/String;II)V`, which perf-map-agent may have cut anywhere.
bool isJvmDescriptor(std::string_view text) {
  if (text.find_first_of(" (") != std::string_view::npos || text.ends_with(')')) return false;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == 'L') {
      at = std::min(text.find(';', at), text.size());
    } else if (!std::string_view("[)VZBCSIJFD").contains(text[at])) {
      return false;
    }
  }
  return true;
}

// True for what may follow an argument list: qualifiers, or a note such as `[clone .cold]`.
bool mayFollowArguments(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) return true;
  for (const std::string_view qualifier : {" const", " volatile", " &&", " &"}) {
    if (text.starts_with(qualifier)) text.remove_prefix(qualifier.size());
  }
  return text.empty() || (text.starts_with(" [") && text.ends_with(']'));
}

bool hasNativeType(std::string_view arguments) {
  const std::string_view first = arguments.substr(0, arguments.find_first_of(" ,"));
  const bool hasPointer =
      arguments.ends_with('*') || arguments.ends_with('&') || arguments.contains("*,") || arguments.contains("&,");
  return hasPointer || arguments.contains("::") ||
         isOneOf(first, {"", "void", "bool", "char", "short", "int", "long", "unsigned", "float", "double"});
}

} // namespace

std::string_view withoutArgumentList(std::string_view name) {
  const size_t last = name.rfind('(');
  // V8 names a compiled regular expression for its source.
  if (last == std::string_view::npos || name.starts_with("RegExp")) return name;
  if (last > 0 && isJvmDescriptor(name.substr(last + 1))) return name.substr(0, last);
  const size_t close = name.rfind(')');
  if (close == std::string_view::npos || !mayFollowArguments(name.substr(close + 1))) return name;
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
  const bool isPlainC = bare.find_first_of(".!") == std::string_view::npos && hasNativeType(arguments);
  return isPlainC || (bare.contains("::") && !bare.contains('.')) ? bare : name;
}

} // namespace flamelet
