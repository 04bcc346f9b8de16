#pragma once

#include "source/source_paths.h"

namespace flamelet {

// A file that the host has read. The path is empty if an embedder's resolver gave the text.
struct SuppliedSource : SourceMatch {
  std::string text;
  std::string fault; // why it could not be read; the text is then empty

  JSON_FIELDS(SuppliedSource, file, path, others, isByNameOnly, text, fault)
};

// Some or all lines of a source file. It points into the text that was added.
class SourceText {
public:
  void add(uint32_t firstLine, std::string_view text);

  bool empty() const { return lines_.empty(); }
  std::optional<std::string_view> line(uint32_t number) const;
  uint32_t lastLine() const { return empty() ? 0 : lines_.back().first; }
  // True if every line that both have is the same.
  bool agreesWith(const SourceText& other) const;

private:
  std::vector<std::pair<uint32_t, std::string_view>> lines_; // by number
};

// What the first of these recordings that has any holds of a file, from a source map or a snapshot.
SourceText storedText(const Profile& profile, std::string_view file, std::span<const RecordingId> recordings);

// The stored text is known to be of the recorded build, so the supplied one replaces it only where it agrees.
// Returns the supplied source if it was used.
const SuppliedSource* completeText(SourceText& stored, std::string_view file, std::span<const SuppliedSource> supplied);

// A line as it is shown or shared. A minified one is cut.
std::string shownLine(std::string_view line);

} // namespace flamelet
