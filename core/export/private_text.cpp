#include "export/private_text.h"

#include "base/glob_table.h"
#include "base/numbers.h"
#include "base/text.h"
#include "symbols/placed_name.h"
#include "symbols/source_files.h"

namespace flamelet {
namespace {

constexpr std::string_view kBeforeWord = " ([<`=:,'\"";
constexpr std::string_view kAfterPath = ":)]>`'\"";

// Narrower than the origin table, since a path that only looks like a library's may be private.
bool isPublicPath(std::string_view path) {
  return matchesAny(path, "<frozen*|node:*") || (path.contains("lib/python") && !path.contains("-packages")) ||
         matchesAny(baseName(path), "libc.so*|libc-*|libm.so*|libstdc++*|libpthread*");
}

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

// Returns where the file's name ends, if a dot at this offset is followed by the extension of a source file or a
// binary.
size_t endOfExtension(std::string_view text, size_t dot) {
  const size_t end = std::min(text.find_first_of(" ,(./\\:)]>`'\"!+", dot + 1), text.size());
  const std::string_view extension = text.substr(dot, end - dot);
  if (isOneOf(extension, {".so", ".dll", ".exe", ".dylib"})) return end;
  if (text.substr(dot).starts_with(".c++")) return dot + 4;
  if (startsWithAny(text.substr(end), {".", "/", "\\"}) || !isSourceFile(extension)) return std::string_view::npos;
  // These are names of methods as often as they are extensions.
  const bool isAmbiguous = isOneOf(extension, {".m", ".s", ".html", ".bundle", ".inc", ".def", ".ex", ".fs"});
  return isAmbiguous && text.find_first_of("/\\ ") == std::string_view::npos ? std::string_view::npos : end;
}

// Returns where a word ends that is a path whatever its extension: it has a line after it, or it has a folder and
// is not the function's own name, which comes first.
size_t endOfPlace(std::string_view text, size_t at) {
  const bool hasLine = text[at] == ':' && at + 1 < text.size() && isDigit(text[at + 1]);
  if ((!hasLine && text[at] != '/') || at == 0 || kBeforeWord.contains(text[at - 1])) return std::string_view::npos;
  return hasLine ? at : std::min(text.find_first_of(" ,:)]>`'\"", at), text.size());
}

// Finds relative paths.
void addSourceFiles(std::string_view text, std::vector<std::string_view>& paths) {
  const size_t firstWord = text.find(' ');
  // Go's generics have packages between their brackets.
  const bool hasPlaces = firstWord != std::string_view::npos && !text.contains("go.shape");
  for (size_t at = 0, done = 0; at < text.size(); ++at) {
    size_t end = text[at] == '.' ? endOfExtension(text, at) : std::string_view::npos;
    if (hasPlaces && at > firstWord && text[at] != '.') end = endOfPlace(text, at);
    if (end == std::string_view::npos) continue;
    const size_t start = done + startOfWord(text.substr(done), at - done);
    const std::string_view path = text.substr(start, end - start);
    if (start < at && !isPublicPath(path) && !parseUnsigned(path) && !path.contains("operator/") && path != "unknown")
      paths.push_back(path);
    done = end;
    at = std::max(at, end - 1);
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
    const bool isPublic =
        startsWithAny(name, {"[libc", "[libpthread", "[libstdc++", "[unknown", "[vdso", "[kernel", "[truncated"}) ||
        isOneOf(name, {"[GC]", "[self]", "[await]", "[idle]", "[heap]", "[stack]", "[vsyscall]"});
    return isPublic ? "" : name.substr(1, name.size() - 2);
  }
  // The file or binary that tells a function from its namesakes.
  const size_t open = name.ends_with(')') ? openingBracketOf(name, name.size() - 1) : 0;
  if (open == std::string_view::npos || open < 2 || name[open - 1] != ' ') return "";
  const std::string_view inner = name.substr(open + 1, name.size() - open - 2);
  const bool isNumber = inner.empty() || parseUnsigned(inner) || inner.starts_with("0x");
  return isNumber || isOneOf(inner, {"inlined", "inline", "native", "anonymous", "unknown", "idle", "self"}) ? ""
                                                                                                             : inner;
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
  // py-spy's root frames: `thread (12): worker` and `process 7:"python app.py"`.
  // A function of either name has its source place there instead.
  const size_t colon = name.find(':');
  const std::string_view start = name.substr(0, colon);
  const bool isRoot = (start.starts_with("thread (") && start.ends_with(')')) ||
                      (start.starts_with("process ") && parseUnsigned(start.substr(start.find(' ') + 1)));
  if (isRoot && start.size() + 2 < name.size())
    return LabelInName{.key = name.substr(0, name.find(' ')), .value = trimStart(name.substr(colon + 1))};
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
