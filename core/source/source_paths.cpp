#include "source/source_paths.h"

#include "base/glob_table.h"
#include "query/grouping.h"
#include "symbols/origin_table.h"
#include "symbols/source_files.h"
#include "symbols/symbols.h"

namespace flamelet {
namespace {

// `com.shop.Cart$Line.total` is in `com/shop/Cart.java`. Kotlin's top-level functions are in a class `CartKt`.
std::string jvmFileOf(std::string_view method) {
  method = method.substr(0, method.find('('));
  if (!method.contains('.') || method.contains(' ') || method.contains(':')) return "";
  std::string path(withoutSuffix(method.substr(0, std::min(method.rfind('.'), method.find('$'))), "Kt"));
  std::ranges::replace(path, '.', '/');
  const std::string_view name = baseName(path);
  return !name.empty() && isUpper(name.front()) ? path + ".java" : "";
}

// The same path with the extension that `jvmFileOf` gives.
std::string asJava(std::string_view path) {
  return matchesAny(path, "*.kt|*.scala|*.groovy") ? concat(path.substr(0, path.rfind('.')), ".java")
                                                   : std::string(path);
}

size_t partsOf(std::string_view path) { return commonEnding(path, path); }

// A hidden folder has old copies, such as `.worktrees`, so it counts only if the recorded path has it too, as `.venv`.
size_t partsToMatch(std::string_view path) {
  const size_t hidden = path.rfind("/.");
  if (hidden != std::string_view::npos) return partsOf(path.substr(hidden + 1));
  return path.starts_with('.') ? partsOf(path) : 1;
}

struct Namesakes {
  std::vector<size_t> files;
  std::vector<size_t> paths;
};

Column<StringId, Namesakes> namesakesOf(std::span<const std::string> files, std::span<const std::string> paths) {
  StringPool names;
  Column<StringId, Namesakes> byName;
  for (size_t file = 0; file < files.size(); ++file) {
    const StringId name = names.intern(baseName(asJava(plainPathOf(files[file]))));
    byName.resize(names.size());
    byName[name].files.push_back(file);
  }
  for (size_t path = 0; path < paths.size(); ++path) {
    const StringId name = names.find(baseName(asJava(paths[path])));
    if (name != kNone<StringId> && !byName.empty()) byName[name].paths.push_back(path);
  }
  return byName;
}

size_t endingOf(const std::string& file, const std::string& path) {
  return commonEnding(file, file.ends_with(".java") ? asJava(path) : path);
}

} // namespace

SourcePosition sourcePositionOf(const Profile& profile, FrameId id) {
  const Frame& frame = profile.frames[id];
  const Function& function = profile.functions[frame.function];
  if (function.file == StringId::Empty && frame.line == 0) {
    const Symbol symbol = readSymbol(profile, id);
    return {.file = std::string(symbol.file),
            .declaration = symbol.isDeclaration ? symbol.line : 0,
            .line = symbol.isDeclaration ? 0 : symbol.line};
  }
  const std::string_view file = profile.strings[sourceFileOf(profile, frame)];
  const bool isAtStart =
      function.line == 0 || (function.line == frame.line && (function.column == 0 || function.column == frame.column));
  const bool isV8 = frame.column != 0 && isJavaScriptFile(file);
  const bool isDeclaration = isAtStart && (isV8 || (frame.isToldApart && function.line != 0));
  return {.file = function.file == StringId::Empty ? jvmFileOf(profile.strings[function.name]) : std::string(file),
          .declaration = isDeclaration ? frame.line : function.line,
          .line = isDeclaration ? frame.runningLine : frame.line};
}

std::vector<std::string> sourceFilesOf(const Profile& profile) {
  StringPool seen;
  std::vector<std::string> files;
  for (const FrameId frame : profile.frames.ids()) {
    SourcePosition position = sourcePositionOf(profile, frame);
    if (position.line + position.declaration > 0 && indexOf(seen.intern(position.file)) > files.size())
      files.push_back(std::move(position.file));
  }
  return files;
}

bool isSourceFolder(std::span<const std::string> paths) {
  // Reports are HTML.
  const auto isCode = [](const std::string& path) { return isSourceFile(path) && !path.ends_with(".html"); };
  return 2 * static_cast<size_t>(std::ranges::count_if(paths, isCode)) > paths.size();
}

std::vector<SourceMatch> matchSources(std::span<const std::string> files, std::span<const std::string> paths) {
  std::vector<SourceMatch> matches(files.size());
  std::vector<std::pair<size_t, bool>> best(files.size()); // the common parts, and whether they are all of the path
  for (const Namesakes& namesakes : namesakesOf(files, paths)) {
    for (const size_t index : namesakes.paths) {
      const std::string& path = paths[index];
      std::vector<size_t> endings;
      endings.reserve(namesakes.files.size());
      for (const size_t file : namesakes.files) endings.push_back(endingOf(files[file], path));
      // A path is the file that it is most like, so the project's `map.go` is not also the runtime's.
      const size_t longest = std::ranges::max(endings);
      if (longest < partsToMatch(path)) continue;
      for (size_t at = 0; at < endings.size(); ++at) {
        const size_t file = namesakes.files[at];
        const std::pair rank(longest, longest == partsOf(path));
        const bool isLibrary = originOfPath(files[file]).has_value();
        if (endings[at] < std::max<size_t>(longest, isLibrary ? 2 : 1) || rank < best[file]) continue;
        if (std::exchange(best[file], rank) == rank) {
          matches[file].others.push_back(path);
        } else {
          matches[file] = {.file = files[file],
                           .path = path,
                           .isByNameOnly = longest == 1 && !rank.second && partsOf(files[file]) > 1};
        }
      }
    }
  }
  std::erase_if(matches, [](const SourceMatch& match) { return match.path.empty(); });
  return matches;
}

} // namespace flamelet
