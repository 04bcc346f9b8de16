#include "symbols/mapped_scripts.h"

#include "base/sort.h"
#include "symbols/placed_name.h"
#include "symbols/source_files.h"
#include "symbols/symbols.h"

namespace flamelet {
namespace {

// Some formats have the declaration only as the frame's place.
GeneratedFunction generatedFunctionOf(const Profile& profile, const Frame& frame) {
  const Function& function = profile.functions[frame.function];
  const std::string_view name = profile.strings[function.name];
  const bool isDeclared = function.column != 0;
  return {.name = isAnonymous(name) || name == kTopLevel ? "" : name,
          .line = isDeclared ? function.line : frame.line,
          .column = isDeclared ? function.column : frame.column};
}

bool isTopLevel(const GeneratedFunction& function) { return function.line == 1 && function.column == 1; }

std::pair<uint32_t, uint32_t> positionOf(const GeneratedFunction& function) { return {function.line, function.column}; }

// A map's relative paths start from its own folder, which is taken to be the script's.
std::string pathBeside(std::string_view script, std::string_view source) {
  if (source.starts_with('/') || source.contains(':')) return std::string(source);
  const auto folderOf = [](std::string_view path) { return path.substr(0, path.find_last_of("/\\") + 1); };
  std::string_view folder = folderOf(script.substr(0, script.find('?')));
  for (source = withoutPrefix(source, "./"); source.starts_with("../") && folder.size() > 1; source.remove_prefix(3)) {
    // It cannot climb out of a URL's host.
    const std::string_view parent = folderOf(folder.substr(0, folder.size() - 1));
    if (!parent.ends_with("//") || parent.ends_with("///")) folder = parent;
  }
  return concat(folder, source);
}

// Flags the functions that do not fit, unless a later one shows that nothing has moved them: one on their own line if
// that is minified, or else any.
std::vector<uint8_t> doubtfulFunctions(const Script& script, MapLookup& lookup) {
  constexpr uint32_t kFarColumn = 200;
  std::vector<uint8_t> isDoubtful(script.functions.size());
  uint32_t fittingLine = 0;
  for (size_t count = script.functions.size(); count > 0; --count) {
    const GeneratedFunction& function = script.functions[count - 1];
    if (lookup.startOf(function) == nullptr) continue;
    if (lookup.hasFunctionInText(function).value_or(lookup.isAtToken(function))) fittingLine = function.line;
    isDoubtful[count - 1] = fittingLine == 0 || (function.column > kFarColumn && fittingLine != function.line) ? 1 : 0;
  }
  return isDoubtful;
}

// Compilers add functions that the text lacks, but at a token. A wrong place is at some token by chance, and now and
// then within the head of another function.
double evidenceOfMisfit(std::optional<bool> isInText, bool isAtToken) {
  if (!isAtToken) return isInText.value_or(false) ? 0 : 0.9;
  if (!isInText) return -0.1;
  return *isInText ? -0.5 : 0.5;
}

class ScriptMapper {
public:
  ScriptMapper(Profile* profile, const Script* script, MapLookup* lookup, FrameRewriter* rewriter)
      : profile_(*profile), script_(*script), lookup_(*lookup), rewriter_(*rewriter),
        files_(lookup->map().sources.size(), kNone<StringId>) {}

  // A bundle's top level is in no one source.
  void mapTopLevel(FrameId id) {
    if (files_.size() != 1) return;
    Function function = profile_.functions[profile_.frames[id].function];
    function.file = fileOf(0);
    rewriter_.add(id, function, withRunningLine(profile_.frames[id], 0));
  }

  void mapFunction(FrameId id, const GeneratedFunction& generated, const SourceMap::Segment& start) {
    // Code that a compiler added, such as the generator of an async function, has no name in the source.
    const bool isWritten = lookup_.hasFunctionInText(generated).value_or(true);
    const std::string name = isWritten ? lookup_.originalName(generated) : std::string(generated.name);
    Frame frame = withRunningLine(profile_.frames[id], start.source);
    const bool isAtStart = std::pair(frame.line, frame.column) == positionOf(generated);
    const SourceMap::Segment* place = isAtStart ? &start : lookup_.atLine(frame.line, start.source);
    if (!isAtStart && frame.column != 0) place = lookup_.at(frame.line, frame.column);
    if (place == nullptr || place->source != start.source) place = &start;
    frame.line = place->sourceLine + 1;
    frame.column = place->sourceColumn + 1;
    rewriter_.add(id,
                  {.name = rewriter_.string(name.empty() ? kAnonymous : name),
                   .file = fileOf(start.source),
                   .line = start.sourceLine + 1,
                   .column = start.sourceColumn + 1},
                  frame);
  }

private:
  // V8 gives no column with the line that was running, so the line is lost if it was minified.
  Frame withRunningLine(Frame frame, uint32_t source) const {
    const SourceMap::Segment* const running =
        frame.runningLine == 0 ? nullptr : lookup_.atLine(frame.runningLine, source);
    frame.runningLine = running == nullptr ? 0 : running->sourceLine + 1;
    return frame;
  }

  StringId fileOf(uint32_t source) {
    if (files_[source] != kNone<StringId>) return files_[source];
    const SourceMap& map = lookup_.map();
    files_[source] = rewriter_.string(pathBeside(profile_.strings[script_.url], map.sources[source]));
    if (map.contents[source].empty()) return files_[source];
    const StringId text = rewriter_.string(map.contents[source]);
    for (const RecordingId recording : profile_.recordings.ids())
      profile_.excerpts.push_back({.recording = recording, .file = files_[source], .text = text});
    return files_[source];
  }

  Profile& profile_;
  const Script& script_;
  MapLookup& lookup_;
  FrameRewriter& rewriter_;
  std::vector<StringId> files_;
};

} // namespace

std::vector<Script> scriptsOf(const Profile& profile) {
  Interner<uint32_t, StringId> urls;
  std::vector<Script> scripts;
  for (const FrameId id : profile.frames.ids()) {
    const Frame& frame = profile.frames[id];
    const StringId url = profile.functions[frame.function].file;
    if (frame.column == 0 && profile.functions[frame.function].column == 0) continue;
    const uint32_t index = urls.intern(url);
    if (index == scripts.size()) scripts.push_back({.url = url});
    scripts[index].frames.push_back(id);
    if (const GeneratedFunction function = generatedFunctionOf(profile, frame); !isTopLevel(function))
      scripts[index].functions.push_back(function);
  }
  std::erase_if(scripts, [&](const Script& script) { return !isJavaScriptFile(profile.strings[script.url]); });
  for (auto& [url, frames, functions] : scripts) {
    sortStably(functions, {}, positionOf);
    functions.erase(std::ranges::unique(functions, {}, positionOf).begin(), functions.end());
  }
  return scripts;
}

// An edit moves the rest of its line or of the script, so the map of another build misses many functions in a row.
MapFit fitOf(const Script& script, MapLookup& lookup) {
  constexpr double kMostExcess = 3;
  constexpr size_t kCertain = 5;
  MapFit fit;
  size_t placed = 0;
  size_t inText = 0;
  double excess = 0; // of misses over the usual, in the worst run that ends here
  bool hasBadRun = false;
  for (const GeneratedFunction& function : script.functions) {
    if (lookup.startOf(function) == nullptr) continue;
    const std::optional<bool> isInText = lookup.hasFunctionInText(function);
    const bool isAtToken = lookup.isAtToken(function);
    ++placed;
    inText += isInText ? 1 : 0;
    fit.fitting += isInText.value_or(isAtToken) ? 1 : 0;
    excess = std::max(excess + evidenceOfMisfit(isInText, isAtToken), 0.0);
    hasBadRun |= excess >= kMostExcess;
  }
  fit.fits = !hasBadRun && excess < kMostExcess / 2 && 4 * fit.fitting >= script.functions.size();
  fit.isCertain = fit.fits && inText >= kCertain && 10 * fit.fitting >= 9 * placed;
  return fit;
}

size_t mapScript(Profile& profile, const Script& script, MapLookup& lookup, FrameRewriter& rewriter) {
  const std::vector<uint8_t> isDoubtful = doubtfulFunctions(script, lookup);
  ScriptMapper mapper(&profile, &script, &lookup, &rewriter);
  for (const FrameId frame : script.frames) {
    const GeneratedFunction function = generatedFunctionOf(profile, profile.frames[frame]);
    const auto found = std::ranges::lower_bound(script.functions, positionOf(function), {}, positionOf);
    if (isTopLevel(function)) {
      mapper.mapTopLevel(frame);
    } else if (const SourceMap::Segment* const start = lookup.startOf(function);
               start != nullptr && isDoubtful[found - script.functions.begin()] == 0) {
      mapper.mapFunction(frame, function, *start);
    }
  }
  // A minifier may have put the last function at the place of its only call.
  size_t doubtful = 0;
  bool isMisplaced = false;
  for (size_t index = 0; index < isDoubtful.size(); ++index) {
    doubtful += isDoubtful[index];
    isMisplaced |= isDoubtful[index] != 0 && !lookup.isAtToken(script.functions[index]);
  }
  return isMisplaced || doubtful > 2 ? doubtful : 0;
}

} // namespace flamelet
