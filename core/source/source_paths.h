#pragma once

#include "base/fields.h"
#include "model/profile.h"

#include <span>

// Which source file a frame is in, and which of the user's files that is.
namespace flamelet {

struct SourcePosition {
  std::string file; // empty if unknown
  uint32_t declaration = 0;
  uint32_t line = 0; // the one that was running; 0 if the recorder gives only the declaration
};

// The JVM records no files, so a method's is taken to be that of its outermost class.
SourcePosition sourcePositionOf(const Profile& profile, FrameId id);

// The files of all frames that have a line, each once.
std::vector<std::string> sourceFilesOf(const Profile& profile);

// True if a folder with these files is a project, and not a folder of recordings that has a script or two.
bool isSourceFolder(std::span<const std::string> paths);

struct SourceMatch {
  std::string file;                // as recorded
  std::string path;                // one of the user's
  std::vector<std::string> others; // those that match as well as it does
  bool isByNameOnly = false;       // the folders differ

  JSON_FIELDS(SourceMatch, file, path, others, isByNameOnly)
};

// Matches recorded files with the user's paths by their longest common ending. Those with no match are left out.
std::vector<SourceMatch> matchSources(std::span<const std::string> files, std::span<const std::string> paths);

} // namespace flamelet
