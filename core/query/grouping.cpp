#include "query/grouping.h"

#include "base/function_ref.h"
#include "base/text.h"
#include "base/utf8.h"
#include "symbols/function_names.h"
#include "symbols/names.h"
#include "symbols/source_files.h"
#include "symbols/symbols.h"

namespace flamelet {
namespace {

using NameOfFrame = FunctionRef<FrameId, std::string&>;

// Frames with the same key have the same name, so it is worked out only once for them.
Grouping groupedBy(const Profile& profile, GroupBy by, const auto& keyOf, NameOfFrame nameOf) {
  Grouping grouping{.by = by};
  Column<uint32_t, GroupId> groupOfKey;
  std::string name;
  for (const FrameId frame : profile.frames.ids()) {
    const uint32_t key = indexOf(keyOf(frame));
    if (key >= groupOfKey.size()) groupOfKey.resize(key + 1, kNone<GroupId>);
    if (groupOfKey[key] == kNone<GroupId>) {
      nameOf(frame, name);
      groupOfKey[key] = grouping.add(name, frame);
    }
    grouping.groupOfFrame.add(groupOfKey[key]);
  }
  return grouping;
}

Grouping groupedByEach(const Profile& profile, GroupBy by, NameOfFrame nameOf) {
  return groupedBy(profile, by, [](FrameId frame) { return frame; }, nameOf);
}

Grouping groupedByFunctionId(const Profile& profile, GroupBy by, NameOfFrame nameOf) {
  return groupedBy(profile, by, [&](FrameId frame) { return profile.frames[frame].function; }, nameOf);
}

// Appends the place to each name that has several, in the formats whose frames are told apart by their places.
Grouping toldApart(const Profile& profile, Grouping byName, bool withPosition) {
  if (std::ranges::none_of(profile.frames, &Frame::isToldApart)) return byName;
  const auto placeOf = [&](FrameId id) {
    const Frame& frame = profile.frames[id];
    if (!frame.isToldApart) return std::string();
    return concat(profile.strings[profile.functions[frame.function].file],
                  withPosition && frame.line != 0 ? concat(':', frame.line) : "",
                  withPosition && frame.column != 0 ? concat(':', frame.column) : "");
  };
  Column<GroupId, uint8_t> hasSeveralPlaces(byName.names.size());
  for (const FrameId frame : profile.frames.ids()) {
    const GroupId group = byName.groupOfFrame[frame];
    if (placeOf(frame) != placeOf(byName.firstFrame[group])) hasSeveralPlaces[group] = 1;
  }
  return groupedByEach(profile, byName.by, [&](FrameId frame, std::string& name) {
    const GroupId group = byName.groupOfFrame[frame];
    const std::string place = hasSeveralPlaces[group] != 0 ? placeOf(frame) : "";
    name = concat(byName.names[group], place.empty() ? "" : concat(" (", place, ')'));
  });
}

Grouping groupedByStoredName(const Profile& profile, GroupBy by) {
  return groupedByFunctionId(profile, by, [&](FrameId frame, std::string& name) {
    name = profile.strings[profile.functions[profile.frames[frame].function].nameInFile()];
  });
}

Grouping groupedByFunction(const Profile& profile) {
  const FunctionNames names = nameFunctions(profile);
  const auto functionOf = [&](FrameId frame) { return names.functionOfFrame[frame]; };
  return groupedBy(profile, GroupBy::Function, functionOf,
                   [&](FrameId frame, std::string& name) { names.write(functionOf(frame), name); });
}

// In native code a line may be in any file that was inlined, so there the name always says which.
Grouping groupedByLine(const Profile& profile) {
  const FunctionNames names = nameFunctions(profile);
  const KnownLines lines(&profile);
  return groupedByEach(profile, GroupBy::Line, [&](FrameId frame, std::string& name) {
    const uint32_t function = names.functionOfFrame[frame];
    const auto [file, line] = lines.of(frame);
    const uint32_t lineInName = names.functions[function].line;
    const bool isNative =
        profile.frames[frame].mapping != kNone<MappingId> || (isSourceFile(file) && !profile.frames[frame].isToldApart);
    const bool showsFile = isNative && !isScriptFile(file) && !file.ends_with(".go") && !file.ends_with(".s") &&
                           !file.ends_with(".java") && sourceFileOf(profile, profile.frames[frame]) != StringId::Empty;
    names.write(function, name, line == 0 || line == lineInName ? "" : concat(lineInName == 0 ? ":" : ", line ", line));
    if (showsFile && line != 0) name += concat(" (", file, ')');
  });
}

std::string packageOf(const Profile& profile, FrameId frame) {
  if (profile.frames[frame].kind == FrameKind::Kernel) return "(kernel)";
  const Symbol symbol = readSymbol(profile, frame);
  const std::string_view package = symbol.file.empty() ? splitName(symbol.name).package : symbol.file;
  if (!package.empty()) return std::string(package);
  const std::string_view file = sourceOf(profile, frame).file;
  return std::string(file.empty() ? "(no package)" : file);
}

Grouping groupedAsAsked(const Profile& profile, GroupBy by) {
  // A span's name is not a symbol, and was already templated during aggregation.
  if (profile.isOfSpans() && by < GroupBy::File) return groupedByStoredName(profile, by);
  if (by == GroupBy::Raw) return toldApart(profile, groupedByStoredName(profile, by), true);
  if (by == GroupBy::Function) return groupedByFunction(profile);
  if (by == GroupBy::Line) return groupedByLine(profile);
  return groupedByEach(profile, by, [&](FrameId frame, std::string& name) {
    const std::string_view file = sourceOf(profile, frame).file;
    if (by == GroupBy::Package && !profile.isOfSpans()) {
      name = packageOf(profile, frame);
    } else {
      name = file.empty() ? "(no file)" : file;
    }
  });
}

} // namespace

GroupId Grouping::find(std::string_view name) const {
  const GroupId exact = names.find(name);
  if (exact != kNone<GroupId> || by != GroupBy::Function) return exact;
  const Symbol symbol = readSymbol(name);
  return symbol.line == 0 && symbol.closureOrder == 0 ? names.find(symbol.name) : kNone<GroupId>;
}

Grouping groupFrames(const Profile& profile, GroupBy by) {
  Grouping grouping = groupedAsAsked(profile, by);
  if (by >= GroupBy::File) return grouping;
  for (const FrameId frame : profile.frames.ids()) {
    if (!simd::equal(storedNameOf(profile, frame), grouping.names[grouping.groupOfFrame[frame]]))
      grouping.renamed.push_back(frame);
  }
  return grouping;
}

Grouping groupNamesakes(const Profile& profile) {
  const auto nameOf = [&](FrameId frame, std::string& name) { name = readSymbol(profile, frame).name; };
  return toldApart(profile, groupedByFunctionId(profile, GroupBy::Function, nameOf), false);
}

bool isNamesake(const Profile& profile, const Grouping& grouping, GroupId group, std::string_view name) {
  const FrameId frame = grouping.firstFrame[group];
  if (frame == kNone<FrameId> || grouping.by != GroupBy::Function || profile.isOfSpans()) return false;
  const Symbol own = readSymbol(profile, frame);
  return name == own.name || name == concat(own.name, " (", sourceOf(profile, frame).file, ')');
}

std::string_view storedNameOf(const Profile& profile, FrameId frame) {
  return profile.strings[profile.functions[profile.frames[frame].function].name];
}

SourceLine sourceOf(const Profile& profile, FrameId frame) {
  const SourceLine own{.file = profile.strings[profile.functions[profile.frames[frame].function].file],
                       .line = profile.frames[frame].line};
  if (!own.file.empty() || own.line != 0) return own;
  const Symbol symbol = readSymbol(profile, frame);
  return {.file = symbol.file, .line = symbol.line};
}

SourceLine runningLineOf(const Profile& profile, FrameId frame) {
  SourceLine source = sourceOf(profile, frame);
  if (profile.frames[frame].runningLine != 0) source.line = profile.frames[frame].runningLine;
  return source;
}

KnownLines::KnownLines(const Profile* profile) : profile_(profile), hasRunningLines_(profile->functions.size()) {
  for (const Frame& frame : profile->frames)
    hasRunningLines_[frame.function] |= frame.runningLine != 0 && frame.runningLine != frame.line ? 1U : 0U;
}

SourceLine KnownLines::of(FrameId frame) const {
  SourceLine source = runningLineOf(*profile_, frame);
  const Frame& own = profile_->frames[frame];
  if (own.runningLine == 0 && hasRunningLines_[own.function] != 0) source.line = 0;
  return source;
}

std::string placeText(std::string_view file, uint32_t line) {
  return line == 0 && !file.empty() ? concat(file, ", no known line") : concat(file, ':', line);
}

std::string_view fileOf(const Profile& profile, const Grouping& grouping, GroupId group) {
  const FrameId frame = grouping.firstFrame[group];
  return frame == kNone<FrameId> || grouping.by >= GroupBy::File ? "" : sourceOf(profile, frame).file;
}

std::string_view fileNamedBy(const Profile& profile, const Grouping& grouping, GroupId group) {
  const FrameId frame = grouping.firstFrame[group];
  if (frame == kNone<FrameId> || grouping.by < GroupBy::File || profile.isOfSpans()) return "";
  return sourceOf(profile, frame).file == grouping.names[group] ? grouping.names[group] : "";
}

std::string briefNameOf(const Profile& profile, const Grouping& grouping, GroupId group) {
  const std::string_view name = grouping.names[group];
  if (grouping.firstFrame[group] == kNone<FrameId>) return std::string(name);
  if (grouping.by >= GroupBy::File) return std::string(profile.isOfSpans() ? name : baseName(name));
  if (profile.isOfSpans()) return std::string(name.substr(fileOf(profile, grouping, group).size() + 2));
  return splitName(name).brief;
}

std::string shortNameOf(const Profile& profile, const Grouping& grouping, GroupId group) {
  constexpr size_t kLongestName = 50;
  const std::string_view name = grouping.names[group];
  if (name.size() <= kLongestName || profile.isOfSpans()) return std::string(name);
  if (!lambdaInvokedBy(name).empty()) return shortened(holderOf(name), kLongestName) + "::{lambda}";
  return shortened(briefNameOf(profile, grouping, group), 2 * kLongestName);
}

GroupFlags matchGroups(const Profile& profile, const Grouping& grouping, const Matcher& matches) {
  GroupFlags isMatch(grouping.names.size());
  std::string names;
  std::vector<uint32_t> ends;
  for (const GroupId group : idRange<GroupId>(1, isMatch.size())) {
    if (matches.batch)
      ends.push_back(static_cast<uint32_t>(names.append(grouping.names[group]).size()));
    else
      isMatch[group] = matches(grouping.names[group]) ? 1 : 0;
  }
  if (!ends.empty()) matches.batch(names, ends, std::span(&isMatch[GroupId{1}], ends.size()));
  if (grouping.by >= GroupBy::File) return isMatch;
  for (const FrameId frame : grouping.renamed) {
    uint8_t& flag = isMatch[grouping.groupOfFrame[frame]];
    if (flag == 0 && matches(storedNameOf(profile, frame))) flag = 1;
  }
  return isMatch;
}

} // namespace flamelet
