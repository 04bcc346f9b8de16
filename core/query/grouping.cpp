#include "query/grouping.h"

#include "base/text.h"
#include "query/namesakes.h"
#include "symbols/names.h"
#include "symbols/symbols.h"

namespace flamelet {
namespace {

std::string groupName(const Profile& profile, FrameId frame, GroupBy by) {
  const std::string_view stored = storedNameOf(profile, frame);
  // A span's name is not a symbol, and was already templated during aggregation.
  if (profile.isOfSpans()) return std::string(by >= GroupBy::File ? sourceOf(profile, frame).file : stored);
  if (by == GroupBy::Raw) return std::string(stored);
  Symbol symbol = readSymbol(stored);
  if (by == GroupBy::Function) return std::move(symbol.name);
  const auto [file, line] = sourceOf(profile, frame);
  if (by == GroupBy::Line) return line == 0 ? symbol.name : concat(symbol.name, ':', line);
  if (by == GroupBy::File) return std::string(file.empty() ? "(no file)" : file);
  if (profile.frames[frame].kind == FrameKind::Kernel) return "(kernel)";
  const std::string_view package = symbol.file.empty() ? splitName(symbol.name).package : symbol.file;
  if (!package.empty()) return std::string(package);
  return std::string(file.empty() ? "(no package)" : file);
}

} // namespace

Grouping groupFrames(const Profile& profile, GroupBy by) {
  Grouping grouping{.by = by};
  // Cached by function, since many frames are different lines of one function.
  Column<FunctionId, GroupId> groupOfFunction(profile.functions.size(), kNone<GroupId>);
  for (const FrameId frame : profile.frames.ids()) {
    GroupId& group = groupOfFunction[profile.frames[frame].function];
    if (group == kNone<GroupId> || by >= GroupBy::Line) group = grouping.add(groupName(profile, frame, by), frame);
    grouping.groupOfFrame.add(group);
  }
  if (by >= GroupBy::File) return grouping;
  if (std::ranges::any_of(profile.frames, &Frame::isToldApart)) grouping = toldApart(profile, grouping);
  for (const FrameId frame : profile.frames.ids()) {
    if (!simd::equal(storedNameOf(profile, frame), grouping.names[grouping.groupOfFrame[frame]]))
      grouping.renamed.push_back(frame);
  }
  return grouping;
}

std::string_view storedNameOf(const Profile& profile, FrameId frame) {
  return profile.strings[profile.functions[profile.frames[frame].function].name];
}

SourceLine sourceOf(const Profile& profile, FrameId frame) {
  const SourceLine own{.file = profile.strings[profile.functions[profile.frames[frame].function].file],
                       .line = profile.frames[frame].line};
  if (!own.file.empty() || own.line != 0) return own;
  const Symbol symbol = readSymbol(storedNameOf(profile, frame));
  return {.file = symbol.file, .line = symbol.line};
}

std::string_view fileOf(const Profile& profile, const Grouping& grouping, GroupId group) {
  const FrameId frame = grouping.firstFrame[group];
  return frame == kNone<FrameId> || grouping.by >= GroupBy::File ? "" : sourceOf(profile, frame).file;
}

std::string_view briefNameOf(const Profile& profile, const Grouping& grouping, GroupId group) {
  const std::string_view name = grouping.names[group];
  if (grouping.firstFrame[group] == kNone<FrameId>) return name;
  if (grouping.by >= GroupBy::File) return profile.isOfSpans() ? name : baseName(name);
  return profile.isOfSpans() ? name.substr(fileOf(profile, grouping, group).size() + 2) : splitName(name).brief;
}

bool isStandardGroup(const Profile& profile, const Grouping& grouping, GroupId group) {
  const FrameId frame = grouping.firstFrame[group];
  if (frame == kNone<FrameId> || profile.isOfSpans()) return false;
  return profile.frames[frame].kind == FrameKind::Kernel ||
         isStandardLibrary(readSymbol(storedNameOf(profile, frame)).name, sourceOf(profile, frame).file);
}

} // namespace flamelet
