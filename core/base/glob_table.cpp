#include "base/glob_table.h"

#include <algorithm>

namespace flamelet {
namespace {

constexpr size_t kKeySize = 3;

std::string_view takeGlob(std::string_view& globs) {
  const std::string_view first = globs.substr(0, globs.find('|'));
  globs.remove_prefix(std::min(first.size() + 1, globs.size()));
  return first;
}

bool matchesGlob(std::string_view text, std::string_view glob) {
  const bool isOpenAtStart = glob.starts_with('*');
  if (isOpenAtStart) glob.remove_prefix(1);
  if (!glob.ends_with('*')) return isOpenAtStart ? text.ends_with(glob) : text == glob;
  glob.remove_suffix(1);
  return isOpenAtStart ? text.contains(glob) : text.starts_with(glob);
}

std::string_view startKeyOf(std::string_view text) { return text.substr(0, kKeySize); }
std::string_view endKeyOf(std::string_view text) { return text.substr(text.size() - std::min(text.size(), kKeySize)); }

size_t hashOfKey(std::string_view key) {
  size_t hash = 0;
  for (const char byte : key) hash = (hash * 37) + static_cast<uint8_t>(byte);
  return hash;
}

} // namespace

bool matchesAny(std::string_view text, std::string_view globs) {
  while (!globs.empty()) {
    if (matchesGlob(text, takeGlob(globs))) return true;
  }
  return false;
}

void GlobTable::addRow(std::string_view globs) {
  while (!globs.empty()) {
    const std::string_view pattern = takeGlob(globs);
    const Glob glob{
        .pattern = pattern, .row = rows_, .bytes = ByteSet(withoutSuffix(withoutPrefix(pattern, "*"), "*"))};
    if (const std::string_view start = startKeyOf(glob.pattern); !start.contains('*')) {
      byStart_[hashOfKey(start) % kBuckets].push_back(glob);
    } else if (const std::string_view end = endKeyOf(glob.pattern); !end.contains('*')) {
      byEnd_[hashOfKey(end) % kBuckets].push_back(glob);
    } else {
      others_.push_back(glob);
    }
  }
  ++rows_;
}

std::optional<size_t> GlobTable::find(std::string_view text) const {
  size_t first = rows_;
  const ByteSet present(text);
  for (const std::vector<Glob>* const globs :
       {&byStart_[hashOfKey(startKeyOf(text)) % kBuckets], &byEnd_[hashOfKey(endKeyOf(text)) % kBuckets], &others_}) {
    for (const Glob& glob : *globs) {
      if (glob.row < first && present.mayHave(glob.bytes) && matchesGlob(text, glob.pattern)) first = glob.row;
    }
  }
  return first == rows_ ? std::nullopt : std::optional(first);
}

} // namespace flamelet
