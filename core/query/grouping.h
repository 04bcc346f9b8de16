#pragma once

#include "base/fields.h"
#include "base/patterns.h"
#include "model/profile.h"

namespace flamelet {

// A group's id is that of its name in Grouping::names. The root of a call tree has the empty name.
using GroupId = StringId;
using GroupFlags = Column<GroupId, uint8_t>;

enum class GroupBy : uint8_t { Function, Raw, Line, File, Package };
JSON_CHOICES(GroupBy, "function", "raw", "line", "file", "package")

// Which frames count as the same function.
struct Grouping {
  GroupBy by = GroupBy::Raw;
  StringPool names;
  Column<FrameId, GroupId> groupOfFrame;
  Column<GroupId, FrameId> firstFrame{1, kNone<FrameId>}; // kNone for a group that is not made of frames
  std::vector<FrameId> renamed;                           // those whose stored name is not their group's

  GroupId add(std::string_view name, FrameId frame) {
    const GroupId group = names.intern(name);
    if (indexOf(group) == firstFrame.size()) firstFrame.add(frame);
    return group;
  }

  // Also finds a function by a longer form of its name, such as one with its arguments. Returns kNone if there is none.
  GroupId find(std::string_view name) const;
};

Grouping groupFrames(const Profile& profile, GroupBy by);

// A view that was stored by the first release may have one name for several functions, such as `(anonymous) (a.js)`.
// The first of these groups frames under such names, and the second says whether a function is among those of a name.
Grouping groupNamesakes(const Profile& profile);
bool isNamesake(const Profile& profile, const Grouping& grouping, GroupId group, std::string_view name);

struct SourceLine {
  std::string_view file; // empty if unknown
  uint32_t line = 0;
};

// `main.go:30`
inline std::string placeText(SourceLine source) {
  return concat(baseName(source.file), source.file.empty() ? "line " : ":", source.line);
}

// A frame's file and line. They are parsed from its name if the frame has none.
SourceLine sourceOf(const Profile& profile, FrameId frame);
// The same, but with the line that was running where the frame's own is a declaration.
SourceLine runningLineOf(const Profile& profile, FrameId frame);

// V8 records the running line of only some samples. The others have their function's first line, which would pass for a
// hot one beside them, so it is left out.
class KnownLines {
public:
  explicit KnownLines(const Profile* profile);

  SourceLine of(FrameId frame) const;

private:
  const Profile* profile_;
  Column<FunctionId, uint8_t> hasRunningLines_;
};

// `cart.js:12`, or `cart.js, no known line`
std::string placeText(std::string_view file, uint32_t line);

std::string_view storedNameOf(const Profile& profile, FrameId frame);

// The file of the group's first frame; empty if unknown.
std::string_view fileOf(const Profile& profile, const Grouping& grouping, GroupId group);

// The group's name, if it was made by file or package and is named for a file; else empty.
std::string_view fileNamedBy(const Profile& profile, const Grouping& grouping, GroupId group);

// What to show where there is little room: without the package, the arguments, the folder or the service.
std::string briefNameOf(const Profile& profile, const Grouping& grouping, GroupId group);

// The name for a sentence: whole, unless an import path or a template's arguments make it long.
std::string shortNameOf(const Profile& profile, const Grouping& grouping, GroupId group);

// A group matches if its name does, or the raw name of any of its frames.
GroupFlags matchGroups(const Profile& profile, const Grouping& grouping, const Matcher& matches);

} // namespace flamelet
