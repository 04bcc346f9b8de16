#include "symbols/moved_files.h"

#include "base/sort.h"
#include "symbols/source_files.h"

namespace flamelet {

void MovedFiles::add(std::span<const Definition> definitions, const Column<StringId, uint8_t>& isUnique) {
  firstPath_[StringId::Empty] = StringId::Empty;
  Interner<uint32_t, StringId> present;
  Interner<uint32_t, StringId> fresh;
  for (const Definition& definition : definitions) {
    const StringId first = firstPath_[definition.file];
    first == kNone<StringId> ? fresh.intern(definition.file) : present.intern(first);
  }
  if (fresh.size() > 0) {
    std::vector<StringId> unknown(fresh.values().begin(), fresh.values().end());
    std::vector<StringId> absent = known_;
    std::erase_if(absent, [&](StringId file) { return present.find(file) != kNone<uint32_t>; });
    matchByEndings(unknown, absent);
    matchByFunctions(definitions, absent);
    for (const StringId file : unknown) {
      if (firstPath_[file] == kNone<StringId>) known_.push_back(firstPath_[file] = file);
    }
  }
  for (const Definition& definition : definitions) {
    if (isUnique[definition.stem] != 0) fileOfStem_[definition.stem] = firstPath_[definition.file];
  }
}

// Pairs two files if they are the only ones with some ending, trying long endings first.
void MovedFiles::matchByEndings(std::vector<StringId>& unknown, std::vector<StringId>& absent) {
  struct Owners {
    uint32_t unknown = 0;
    uint32_t absent = 0;
    StringId lastAbsent{};
    bool isPaired = false;
  };
  for (uint32_t parts = kWholePath - 1; parts > 0 && !unknown.empty() && !absent.empty(); --parts) {
    StringPool endings;
    Column<StringId, Owners> owners(unknown.size() + absent.size() + 1);
    const auto ownersOf = [&](StringId file) -> Owners& {
      return owners[endings.intern(lastPartsOf((*strings_)[file], parts))];
    };
    for (const StringId file : unknown) ++ownersOf(file).unknown;
    for (const StringId file : absent) {
      ++ownersOf(file).absent;
      ownersOf(file).lastAbsent = file;
    }
    std::erase_if(unknown, [&](StringId file) {
      Owners& found = ownersOf(file);
      found.isPaired = found.unknown == 1 && found.absent == 1;
      if (found.isPaired) firstPath_[file] = found.lastAbsent;
      return found.isPaired;
    });
    std::erase_if(absent, [&](StringId file) { return ownersOf(file).isPaired; });
  }
}

// Pairs the files that share the most named functions, as when a bundle has a hash in its name.
void MovedFiles::matchByFunctions(std::span<const Definition> definitions, std::span<const StringId> absent) {
  if (absent.empty()) return;
  Column<StringId, uint8_t> isFree(firstPath_.size());
  for (const StringId file : absent) isFree[file] = 1;
  struct Match {
    StringId file{};
    StringId earlier{};
    uint32_t functions = 0;
  };
  Interner<uint32_t, uint64_t> pairs;
  std::vector<Match> matches;
  for (const Definition& definition : definitions) {
    const StringId earlier = fileOfStem_[definition.stem];
    if (firstPath_[definition.file] != kNone<StringId> || isFree[earlier] == 0) continue;
    const uint32_t pair = pairs.intern(pairOf(definition.file, earlier));
    if (pair == matches.size()) matches.push_back({.file = definition.file, .earlier = earlier});
    ++matches[pair].functions;
  }
  sortStably(matches, std::greater{}, &Match::functions);
  for (const Match& match : matches) {
    if (firstPath_[match.file] == kNone<StringId> && std::exchange(isFree[match.earlier], 0) != 0)
      firstPath_[match.file] = match.earlier;
  }
}

} // namespace flamelet
