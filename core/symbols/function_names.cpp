#include "symbols/function_names.h"

#include "base/function_ref.h"
#include "base/unique_names.h"
#include "symbols/definitions.h"
#include "symbols/source_files.h"

#include <vector>

namespace flamelet {
namespace {

// Lengthens each path's ending, from the base name on, until no other path has it.
Column<StringId, std::string_view> shortestEndings(const StringPool& strings, const Column<StringId, uint8_t>& isPath) {
  Column<StringId, std::string_view> endings(strings.size());
  std::vector<StringId> unsettled;
  for (const StringId id : isPath.ids()) {
    endings[id] = strings[id];
    // Without its start, one of Node's own modules would look like the program's.
    if (isPath[id] != 0 && !strings[id].starts_with("node:")) unsettled.push_back(id);
  }
  for (uint32_t parts = 1; parts <= kWholePath; ++parts) {
    StringPool seen;
    Column<StringId, uint32_t> uses(unsettled.size() + 1);
    for (const StringId path : unsettled) ++uses[seen.intern(endings[path] = lastPartsOf(strings[path], parts))];
    std::erase_if(unsettled, [&](StringId path) { return uses[seen.find(endings[path])] == 1; });
  }
  return endings;
}

class FunctionNamer {
public:
  explicit FunctionNamer(const Profile& profile) {
    Definitions found = definitionsOf(profile);
    profile.lineages.empty() ? takeAsOneBuild(found) : takeLineages(found, profile.lineages);
    names_.strings = std::move(found.strings);
  }

  FunctionNames run() && {
    Column<StringId, uint32_t> namesakes(names_.strings.size());
    for (const Definition& definition : definitions_) ++namesakes[definition.stem];
    Column<StringId, uint8_t> isPath(names_.strings.size());
    for (const Definition& definition : definitions_) {
      const uint32_t function = names_.functions.add({.name = definition.name});
      if (namesakes[definition.stem] == 1 && definition.kind != Definition::Kind::Anonymous) continue;
      unsettled_.push_back(function);
      isPath[definition.file] = 1;
    }
    endings_ = shortestEndings(names_.strings, isPath);
    addDetails();
    return std::move(names_);
  }

private:
  using Entry = FunctionNames::Entry;

  void takeAsOneBuild(const Definitions& found) {
    BinaryCensus census(found);
    for (const Definition& definition : found.all.values()) census.add(definition, 0);
    Interner<uint32_t, Definition> distinct;
    for (const DefinitionId id : found.ofFrame)
      names_.functionOfFrame.add(distinct.intern(census.reduced(found.all[id])));
    definitions_ = distinct.values();
  }

  // Later builds have later frames.
  void takeLineages(const Definitions& found, const Column<FrameId, uint32_t>& lineages) {
    Interner<uint32_t, uint64_t> distinct;
    for (const FrameId frame : lineages.ids()) {
      const Definition& definition = found.all[found.ofFrame[frame]];
      const uint32_t function = distinct.intern(pairOf(definition.stem, lineages[frame]));
      names_.functionOfFrame.add(function);
      definitions_.resize(distinct.size());
      definitions_[function] = definition;
    }
  }

  void showPosition(const Definition& definition, Entry& entry, bool withColumn) {
    if (!definition.hasPosition || definition.fullName != StringId::Empty) return;
    const std::string_view file = endings_[definition.file];
    entry = {.name = names_.strings.intern(concat(
                 names_.strings[definition.stem], ' ', file.empty() ? "line " : file, file.empty() ? "" : ":",
                 definition.line(), withColumn && definition.column() != 0 ? concat(':', definition.column()) : "")),
             .line = definition.line()};
  }

  // Changes the name of each function that still shares it with another.
  void whereShared(FunctionRef<const Definition&, Entry&> addDetail) {
    Interner<uint32_t, uint64_t> seen;
    Column<uint32_t, uint32_t> uses(unsettled_.size());
    const auto usesOf = [&](uint32_t function) -> uint32_t& {
      return uses[seen.intern(pairOf(names_.functions[function].name, names_.functions[function].file))];
    };
    for (const uint32_t function : unsettled_) ++usesOf(function);
    std::erase_if(unsettled_, [&](uint32_t function) { return usesOf(function) == 1; });
    for (const uint32_t function : unsettled_) addDetail(definitions_[function], names_.functions[function]);
  }

  void addDetails() {
    for (const uint32_t function : unsettled_) {
      if (definitions_[function].kind == Definition::Kind::Anonymous)
        showPosition(definitions_[function], names_.functions[function], false);
    }
    whereShared([&](const Definition& definition, Entry& entry) {
      if (definition.fullName != StringId::Empty) entry.name = definition.fullName;
    });
    whereShared([&](const Definition& definition, Entry& entry) {
      if (definition.isFileInName || entry.line != 0) return;
      const bool isBinary = definition.kind == Definition::Kind::Native;
      entry.file = isBinary ? names_.strings.intern(endings_[definition.file]) : definition.file;
    });
    whereShared([&](const Definition& definition, Entry& entry) { showPosition(definition, entry, false); });
    whereShared([&](const Definition& definition, Entry& entry) { showPosition(definition, entry, true); });
    // What is left are functions of different builds that had the same place.
    UniqueNames unique;
    whereShared([&](const Definition&, Entry& entry) {
      entry.name = names_.strings.intern(unique.unlikeTheOthers(names_.strings[entry.name]));
    });
  }

  FunctionNames names_;
  Column<uint32_t, Definition> definitions_;
  Column<StringId, std::string_view> endings_;
  std::vector<uint32_t> unsettled_;
};

} // namespace

void FunctionNames::write(uint32_t function, std::string& text, std::string_view afterName) const {
  const Entry& entry = functions[function];
  text.assign(strings[entry.name]).append(afterName);
  if (entry.file != StringId::Empty) text += concat(" (", strings[entry.file], ')');
}

FunctionNames nameFunctions(const Profile& profile) { return FunctionNamer(profile).run(); }

} // namespace flamelet
