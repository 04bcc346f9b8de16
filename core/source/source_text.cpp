#include "source/source_text.h"

#include "base/utf8.h"

namespace flamelet {

void SourceText::add(uint32_t firstLine, std::string_view text) {
  // An excerpt of one blank line is empty text.
  for (uint32_t number = firstLine; number >= firstLine; ++number) {
    const size_t end = std::min(text.find('\n'), text.size());
    if (number > lastLine()) lines_.emplace_back(number, withoutSuffix(text.substr(0, end), "\r"));
    if (end == text.size()) return;
    text.remove_prefix(end + 1);
  }
}

std::optional<std::string_view> SourceText::line(uint32_t number) const {
  const auto found = std::ranges::lower_bound(lines_, number, {}, &std::pair<uint32_t, std::string_view>::first);
  return found != lines_.end() && found->first == number ? std::optional(found->second) : std::nullopt;
}

bool SourceText::agreesWith(const SourceText& other) const {
  return std::ranges::all_of(lines_, [&](const auto& own) {
    const std::string_view theirs = other.line(own.first).value_or(own.second);
    return theirs == own.second || shownLine(theirs) == shownLine(own.second);
  });
}

SourceText storedText(const Profile& profile, std::string_view file, std::span<const RecordingId> recordings) {
  const StringId path = profile.strings.find(file);
  RecordingId first = kNone<RecordingId>;
  SourceText text;
  for (const SourceExcerpt& excerpt : profile.excerpts) {
    if (excerpt.file != path) continue;
    if (first == kNone<RecordingId> && std::ranges::contains(recordings, excerpt.recording)) first = excerpt.recording;
    if (excerpt.recording == first) text.add(excerpt.firstLine, profile.strings[excerpt.text]);
  }
  return text;
}

const SuppliedSource* completeText(SourceText& stored, std::string_view file,
                                   std::span<const SuppliedSource> supplied) {
  const auto found = std::ranges::find(supplied, file, &SuppliedSource::file);
  if (found == supplied.end() || !found->fault.empty()) return nullptr;
  SourceText whole;
  whole.add(1, withoutSuffix(found->text, "\n"));
  if (!stored.agreesWith(whole) || whole.lastLine() + 1 < stored.lastLine()) return nullptr;
  stored = std::move(whole);
  return &*found;
}

std::string shownLine(std::string_view line) {
  constexpr size_t kLongestLine = 400;
  return shortened(line, kLongestLine);
}

} // namespace flamelet
