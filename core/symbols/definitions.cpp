#include "symbols/definitions.h"

#include "symbols/source_files.h"
#include "symbols/symbols.h"

namespace flamelet {
namespace {

using Kind = Definition::Kind;

void setPosition(Definition& definition, uint32_t line, uint32_t column) {
  if (line == 0) return;
  definition.order = (uint64_t{line} << 32U) | column;
  definition.hasPosition = true;
}

class DefinitionFinder {
public:
  explicit DefinitionFinder(const Profile* profile) : profile_(profile) {}

  Definitions run() && {
    Column<FunctionId, Definition> ofFunction;
    for (const Function& function : profile_->functions) ofFunction.add(definitionOf(function));
    for (const Frame& frame : profile_->frames)
      found_.ofFrame.add(found_.all.intern(completed(ofFunction[frame.function], frame)));
    return std::move(found_);
  }

private:
  // Both are cached, since many functions share a file. Most files of native code are never interned.
  Language languageFor(StringId file) {
    std::optional<Language>& language = languages_[file];
    if (!language) language = languageOf(profile_->strings[file]);
    return *language;
  }
  StringId pathFor(StringId file) {
    if (paths_[file] == kNone<StringId>) paths_[file] = found_.strings.intern(profile_->strings[file]);
    return paths_[file];
  }

  // All that does not depend on the frame.
  Definition definitionOf(const Function& function) {
    const Symbol symbol = readSymbol(*profile_, function);
    const auto intern = [&](std::string_view text) {
      return text.empty() ? StringId::Empty : found_.strings.intern(text);
    };
    Definition definition{.stem = intern(symbol.stem),
                          .name = intern(symbol.name),
                          .fullName = intern(symbol.fullName),
                          .file = intern(symbol.file),
                          .order = symbol.closureOrder,
                          .isFileInName = !symbol.file.empty()};
    if (symbol.stem.empty()) definition.stem = definition.name;
    if (isAnonymous(found_.strings[definition.stem])) {
      definition.kind = Kind::Anonymous;
    } else if (!definition.isFileInName && languageFor(function.file) < Language::Script) {
      definition.kind = Kind::Native;
      return definition;
    }
    if (!definition.isFileInName) definition.file = pathFor(function.file);
    if (symbol.closureOrder != 0) return definition;
    // Where only the running line is known, that is still better for an anonymous function than no position.
    if (symbol.isDeclaration || definition.kind == Kind::Anonymous) setPosition(definition, symbol.line, symbol.column);
    if (!definition.hasPosition) setPosition(definition, function.line, function.column);
    return definition;
  }

  Definition completed(Definition definition, const Frame& frame) {
    const StringId file = profile_->functions[frame.function].file;
    if (definition.kind == Kind::Native && frame.isToldApart) {
      definition.kind = Kind::Named;
      definition.file = pathFor(file);
    }
    if (definition.kind == Kind::Native) {
      // A JIT's map is named for its process, and not for a program.
      if (frame.mapping != kNone<MappingId> && frame.kind != FrameKind::Jit && frame.kind != FrameKind::Inlined)
        definition.file = pathFor(profile_->mappings[frame.mapping].path);
      return definition;
    }
    const bool isJavaScript = languageFor(file) == Language::JavaScript;
    // V8's frames are at their declarations, also in a file that stores no declaration, or only its line.
    const bool isAtDeclaration = frame.isToldApart && frame.column != 0 && (isJavaScript || file == StringId::Empty);
    const bool isUnplaced = definition.order == 0 && (definition.kind == Kind::Anonymous || isAtDeclaration);
    if (isUnplaced || (isJavaScript && definition.column() == 0 && definition.line() == frame.line))
      setPosition(definition, frame.line, frame.column);
    return definition;
  }

  const Profile* profile_;
  Definitions found_;
  Column<StringId, std::optional<Language>> languages_{profile_->strings.size()};
  Column<StringId, StringId> paths_{profile_->strings.size(), kNone<StringId>};
};

} // namespace

Definitions definitionsOf(const Profile& profile) { return DefinitionFinder(&profile).run(); }

void BinaryCensus::add(const Definition& definition, uint32_t build) {
  if (definition.kind != Kind::Native || definition.file == StringId::Empty) return;
  Entry& entry = first_[definition.stem];
  entry.hasSeveral |= entry.build == build && entry.binary != StringId::Empty && entry.binary != definition.file;
  entry.build = build;
  entry.binary = definition.file;
}

Definition BinaryCensus::reduced(Definition definition) const {
  if (definition.kind == Kind::Native && !first_[definition.stem].hasSeveral) definition.file = StringId::Empty;
  return definition;
}

} // namespace flamelet
