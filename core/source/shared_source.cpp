#include "source/shared_source.h"

#include "base/sort.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

constexpr uint32_t kLinesAround = 5;

// For each file, the lines with cost and the declarations of the functions that have any.
Column<StringId, std::vector<uint32_t>> linesWithCost(const Profile& profile, StringPool& files) {
  Column<StackId, uint8_t> isUsed(profile.stacks.parent.size());
  for (const Metric& metric : profile.metrics) {
    for (const SampleId sample : metric.values.ids())
      isUsed[profile.samples.stack[sample]] |= metric.values[sample] != 0 ? 1U : 0U;
  }
  Column<FrameId, uint8_t> isSeen(profile.frames.size());
  Column<StringId, std::vector<uint32_t>> lines(1);
  for (const StackId stack : childrenFirst(profile.stacks.parent)) {
    isUsed[profile.stacks.parent[stack]] |= isUsed[stack];
    if (isUsed[stack] == 0 || std::exchange(isSeen[profile.stacks.frame[stack]], 1) != 0) continue;
    const SourcePosition position = sourcePositionOf(profile, profile.stacks.frame[stack]);
    const StringId file = files.intern(position.file);
    lines.resize(files.size());
    for (const uint32_t line : {position.declaration, position.line}) {
      if (line != 0 && file != StringId::Empty) lines[file].push_back(line);
    }
  }
  return lines;
}

void addExcerpts(SourceExcerpt excerpt, const SourceText& text, std::span<const uint32_t> lines, SourceExcerpts& all) {
  std::string joined;
  uint32_t next = 0; // the line that would continue the excerpt
  const auto finish = [&] {
    if (joined.empty()) return;
    excerpt.text = all.strings.intern(std::exchange(joined, {}).substr(1));
    all.list.push_back(excerpt);
  };
  for (const uint32_t line : lines) {
    const auto last = std::min<uint64_t>({uint64_t{line} + kLinesAround, text.lastLine(), UINT32_MAX - 1});
    for (uint32_t number = std::max(line - std::min(line, kLinesAround), next); number <= last; ++number) {
      const std::optional<std::string_view> own = text.line(number);
      if (!own) continue;
      if (number != next) finish();
      if (joined.empty()) excerpt.firstLine = number;
      joined += concat('\n', shownLine(*own));
      next = number + 1;
    }
  }
  finish();
}

} // namespace

SharedSource sourceToShare(const Profile& profile, std::span<const SuppliedSource> supplied) {
  SharedSource shared;
  StringPool files;
  Column<StringId, std::vector<uint32_t>> lines = linesWithCost(profile, files);
  Column<StringId, std::vector<RecordingId>> holders(files.size());
  for (const SourceExcerpt& excerpt : profile.excerpts) {
    const StringId file = files.find(profile.strings[excerpt.file]);
    if (file != kNone<StringId> && (holders[file].empty() || holders[file].back() != excerpt.recording))
      holders[file].push_back(excerpt.recording);
  }
  std::vector<std::string> doubtful;
  std::vector<std::string> byName;
  for (const StringId file : lines.ids()) {
    sortStably(lines[file]);
    // A folder is of no one recording. It is stored with the last, which is of the new side.
    if (holders[file].empty()) holders[file].push_back(idAt<RecordingId>(profile.recordings.size() - 1));
    for (const RecordingId recording : holders[file]) {
      SourceText text = storedText(profile, files[file], {&recording, 1});
      const bool isStored = !text.empty();
      // A report could not say that its text may be another file's.
      const SuppliedSource* const used = completeText(text, files[file], supplied);
      if (used != nullptr && !isStored && !used->others.empty()) {
        doubtful.emplace_back(files[file]);
        continue;
      }
      if (used != nullptr && !isStored && used->isByNameOnly) byName.push_back(used->path);
      addExcerpts({.recording = recording, .file = shared.excerpts.strings.intern(files[file])}, text, lines[file],
                  shared.excerpts);
    }
  }
  if (!doubtful.empty()) {
    shared.loss = concat("The source of ", listText(doubtful), " was left out, because several files match equally.");
  } else if (shared.excerpts.list.empty()) {
    shared.loss = "It holds no source: no file matches the paths in the profile.";
  }
  if (!byName.empty()) {
    shared.loss += concat(shared.loss.empty() ? "" : " ", "It holds lines of ", listText(byName),
                          ", which the profile's paths match by name alone.");
  }
  return shared;
}

} // namespace flamelet
