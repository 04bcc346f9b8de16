#include "query/namesakes.h"

#include "base/hash_index.h"
#include "base/text.h"

namespace flamelet {
namespace {

// A function name together with one file that defines it.
struct Namesake {
  GroupId name{};
  std::string_view file;
  uint64_t recordings = 0; // a bit for each recording that has it, modulo 64
};

constexpr uint32_t kWholePath = 16;

std::string_view lastPartsOf(std::string_view path, uint32_t parts) {
  if (parts >= kWholePath) return path;
  size_t start = path.size();
  for (; parts > 0 && start > 1; --parts) start = path.find_last_of("/\\", start - 2) + 1;
  return path.substr(start);
}

Column<FrameId, uint64_t> recordingsOfFrames(const Profile& profile) {
  Column<StackId, uint64_t> ofStack(profile.stacks.parent.size());
  for (const SampleId sample : profile.samples.stack.ids())
    ofStack[profile.samples.stack[sample]] |= uint64_t{1} << (indexOf(profile.samples.recording[sample]) % 64);
  Column<FrameId, uint64_t> ofFrame(profile.frames.size());
  for (const StackId stack : childrenFirst(profile.stacks.parent)) {
    ofStack[profile.stacks.parent[stack]] |= ofStack[stack];
    ofFrame[profile.stacks.frame[stack]] |= ofStack[stack];
  }
  return ofFrame;
}

// Matches files across builds that were made in different folders. It compares the shortest path suffix that tells a
// name's files apart within each recording; files with the same suffix get the first one's path.
void joinMovedFiles(std::vector<Namesake>& namesakes, size_t names) {
  Column<GroupId, uint32_t> parts(names);
  StringPool endings;
  Column<StringId, Namesake> joined;
  const auto joinedOf = [&](const Namesake& one) -> Namesake& {
    const StringId ending = endings.intern(concat(indexOf(one.name), ' ', lastPartsOf(one.file, parts[one.name])));
    joined.resize(endings.size());
    return joined[ending];
  };
  for (uint32_t round = 0; round <= kWholePath; ++round) {
    endings = {};
    joined = {};
    bool isSettled = true;
    for (const Namesake& one : namesakes) {
      Namesake& all = joinedOf(one);
      if ((all.recordings & one.recordings) != 0 && parts[one.name] == round) {
        ++parts[one.name];
        isSettled = false;
      }
      if (all.name != one.name || one.file < all.file) all.file = one.file;
      all.name = one.name;
      all.recordings |= one.recordings;
    }
    if (isSettled) break;
  }
  for (Namesake& one : namesakes) one.file = joinedOf(one).file;
}

// The place that tells each frame from its namesakes. Only the raw grouping uses lines and folders, since they change
// between builds.
Column<FrameId, std::string> placesOfFrames(const Profile& profile, const Grouping& byName) {
  const Column<FrameId, uint64_t> recordings = recordingsOfFrames(profile);
  Interner<uint32_t, uint64_t> known;
  std::vector<Namesake> namesakes;
  Column<FrameId, uint32_t> namesakeOf;
  for (const FrameId id : profile.frames.ids()) {
    const Frame& frame = profile.frames[id];
    const StringId file = frame.isToldApart ? profile.functions[frame.function].file : StringId::Empty;
    namesakeOf.add(known.intern(pairOf(byName.groupOfFrame[id], file)));
    if (namesakes.size() < known.size())
      namesakes.push_back({.name = byName.groupOfFrame[id], .file = profile.strings[file]});
    namesakes[namesakeOf[id]].recordings |= recordings[id];
  }
  const bool isRaw = byName.by == GroupBy::Raw;
  if (!isRaw && profile.recordings.size() > 1) joinMovedFiles(namesakes, byName.names.size());
  Column<FrameId, std::string> places;
  for (const FrameId id : profile.frames.ids()) {
    const Frame& frame = profile.frames[id];
    std::string place(namesakes[namesakeOf[id]].file);
    if (isRaw && frame.isToldApart && frame.line != 0) place += concat(':', frame.line);
    if (isRaw && frame.isToldApart && frame.column != 0) place += concat(':', frame.column);
    places.add(std::move(place));
  }
  return places;
}

} // namespace

Grouping toldApart(const Profile& profile, const Grouping& byName) {
  const Column<FrameId, std::string> places = placesOfFrames(profile, byName);
  Column<GroupId, uint8_t> hasSeveralPlaces(byName.names.size());
  for (const FrameId frame : profile.frames.ids()) {
    const GroupId group = byName.groupOfFrame[frame];
    if (places[frame] != places[byName.firstFrame[group]]) hasSeveralPlaces[group] = 1;
  }
  Grouping grouping{.by = byName.by};
  for (const FrameId frame : profile.frames.ids()) {
    const GroupId group = byName.groupOfFrame[frame];
    const bool showsPlace = hasSeveralPlaces[group] != 0 && !places[frame].empty();
    grouping.groupOfFrame.add(
        grouping.add(concat(byName.names[group], showsPlace ? concat(" (", places[frame], ')') : ""), frame));
  }
  return grouping;
}

} // namespace flamelet
