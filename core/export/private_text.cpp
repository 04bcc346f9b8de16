#include "export/private_text.h"

#include "base/text.h"
#include "symbols/known_functions.h"
#include "symbols/placed_name.h"
#include "symbols/source_files.h"

namespace flamelet {
namespace {

constexpr std::string_view kBeforeWord = " ([<`=:,'\"";
constexpr std::string_view kAfterPath = ":)]>`'\"";

bool startsAsPath(std::string_view text) {
  const size_t scheme = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-+");
  const bool isUrl = scheme > 0 && scheme != std::string_view::npos && text.substr(scheme).starts_with("://");
  const bool isDrive = text.size() > 3 && text[1] == ':' && (text[2] == '\\' || text[2] == '/');
  const bool isRooted = text.size() > 1 && text[0] == '/' && !std::string_view(" ()=").contains(text[1]);
  return isUrl || isDrive || isRooted || startsWithAny(text, {"./", "../", "~/", "\\\\"});
}

// Walks left from a file's name to the start of its path, whose folders may have brackets of their own.
size_t startOfWord(std::string_view text, size_t end) {
  int depth = 0;
  for (; end > 0; --end) {
    const char byte = text[end - 1];
    if (byte == ')' || byte == ']') ++depth;
    if (depth > 0 && (byte == '(' || byte == '[')) {
      --depth;
    } else if (kBeforeWord.contains(byte)) {
      break;
    }
  }
  return end;
}

// Finds relative paths, by their extensions.
void addSourceFiles(std::string_view text, std::vector<std::string_view>& paths) {
  for (size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
    const size_t end = std::min(text.find_first_of(" ,(./\\:)]>`'\"", dot + 1), text.size());
    if ((end < text.size() && std::string_view("./\\").contains(text[end])) ||
        !isSourceFile(text.substr(dot, end - dot)))
      continue;
    const size_t start = startOfWord(text, dot);
    if (start == dot) continue;
    paths.push_back(text.substr(start, end - start));
    text.remove_prefix(end);
    dot = std::string_view::npos;
  }
}

// A path that starts at a root may contain spaces, so it is taken to run through the last slash of the text.
void addPathsIn(std::string_view text, std::vector<std::string_view>& paths) {
  for (size_t at = 0; at < text.size(); ++at) {
    if ((at > 0 && !kBeforeWord.contains(text[at - 1]) && text[at - 1] != '@') || !startsAsPath(text.substr(at, 32)))
      continue;
    const size_t end = std::min(text.find_first_of(kAfterPath, text.find_last_of("/\\")), text.size());
    addSourceFiles(text.substr(0, at), paths);
    paths.push_back(text.substr(at, end - at));
    return addSourceFiles(text.substr(end), paths);
  }
  addSourceFiles(text, paths);
}

// A path that only its position in the name marks as one.
std::string_view markedPath(std::string_view name) {
  if (const std::optional<PlacedName> place = parsePlacedName(name); place && !place->file.empty()) return place->file;
  if (name.starts_with("Source ")) return name.substr(name.find(' ') + 1); // Clang's event for an #include
  // A binary with no symbols. The kernel's and libc's names say nothing about the program.
  if (name.size() > 2 && name.starts_with('[') && name.ends_with(']') && !name.starts_with("[[")) {
    const bool isPublic = isStandardLibrary(name, "") ||
                          startsWithAny(name, {"[unknown", "[vdso", "[kernel", "[truncated"}) ||
                          isOneOf(name, {"[self]", "[await]", "[idle]", "[heap]", "[stack]", "[vsyscall]"});
    return isPublic ? "" : name.substr(1, name.size() - 2);
  }
  // The file or binary that tells a function from its namesakes.
  const size_t open = name.ends_with(')') ? openingBracketOf(name, name.size() - 1) : 0;
  if (open == std::string_view::npos || open < 2 || name[open - 1] != ' ') return "";
  const std::string_view inner = name.substr(open + 1, name.size() - open - 2);
  const bool isWord = !inner.contains(' ') && std::ranges::any_of(inner, isLower) && !inner.contains("unknown");
  return isWord || inner.find_first_of("/\\") != std::string_view::npos ? inner : "";
}

} // namespace

std::vector<std::string_view> pathsWithin(std::string_view name) {
  std::vector<std::string_view> paths;
  const std::string_view marked = markedPath(name);
  const size_t start = marked.empty() ? name.size() : marked.data() - name.data();
  addPathsIn(name.substr(0, start), paths);
  if (marked.empty()) return paths;
  paths.push_back(marked);
  addPathsIn(name.substr(start + marked.size()), paths);
  return paths;
}

std::optional<LabelInName> labelWithin(std::string_view name) {
  const size_t equals = name.find('=');
  const size_t inner =
      name.ends_with(']') && name.contains(": ") ? name.find('=', name.find(" [")) : std::string_view::npos;
  if (inner != std::string_view::npos) {
    const size_t start = name.rfind(" [", inner) + 2;
    return LabelInName{.key = name.substr(start, inner - start),
                       .value = name.substr(inner + 1, name.size() - inner - 2)};
  }
  if (equals == std::string_view::npos || equals == 0 || equals + 1 == name.size()) return std::nullopt;
  // Operators, and Ruby's setters, have an equals sign too.
  const std::string_view key = name.substr(0, equals);
  const std::string_view value = name.substr(equals + 1);
  const bool isCode = key.contains("operator") || key.find_first_of("#<>()[]!") != std::string_view::npos ||
                      startsWithAny(value, {" - ", " (", " [", "(no value)"});
  return isCode ? std::nullopt : std::optional(LabelInName{.key = key, .value = value});
}

} // namespace flamelet
