#include "symbols/origins.h"

#include "symbols/source_files.h"
#include "symbols/symbols.h"

namespace flamelet {
namespace {

// Splits off the binary that some profilers write into a name: `[libz.so]`, `read (libc.so.6)`, ``libc.so.1`read`` and
// `libjvm.so.JVM_Sleep`.
CodePlace withBinaryInName(CodePlace place) {
  const std::string_view name = place.name;
  const auto split = [&](std::string_view binary, std::string_view function) {
    return CodePlace{
        .name = function, .sourceFile = place.sourceFile, .binary = place.binary.empty() ? binary : place.binary};
  };
  if (const size_t tick = name.find('`'); tick != std::string_view::npos)
    return split(name.substr(0, tick), name.substr(tick + 1));
  if (name.starts_with('[') && name.ends_with(']') && originOfPath(name.substr(1, name.size() - 2)))
    return split(name.substr(1, name.size() - 2), name);
  const size_t library = name.find(".so");
  if (library == std::string_view::npos) return place;
  if (const size_t open = name.rfind(" (", library); open != std::string_view::npos && name.ends_with(')'))
    return split(name.substr(open + 2, name.size() - open - 3), name.substr(0, open));
  const bool isLibrary = name.starts_with("lib") && name.substr(library).starts_with(".so.");
  return isLibrary ? split(name.substr(0, library + 3), name.substr(library + 4)) : place;
}

class OriginFinder {
public:
  explicit OriginFinder(const Profile* profile)
      : profile_(profile), provenances_(profile->functions.size()), traits_(provenances_.size()) {}

  Column<FunctionId, Provenance> run() && {
    for (const Frame& frame : profile_->frames) {
      if (!traits_[frame.function].isSeen) lookUp(frame);
      // One function of a folded file may have frames with the mark and frames without.
      if (frame.kind == FrameKind::Kernel)
        provenances_[frame.function] = {.origin = Origin::Kernel, .evidence = Evidence::Strong, .isClosed = true};
    }
    if (std::ranges::any_of(provenances_, [](const Provenance& one) { return one.evidence == Evidence::None; }))
      inheritFromCallers();
    findKernelModules();
    return std::move(provenances_);
  }

private:
  struct Traits {
    bool isSeen = false;
    bool isScript = false;
    bool isManaged = false; // compiled at run time, or named as Java, Go and .NET name their functions
    bool isEntry = false;
    bool hasModule = false; // named as DTrace names it: ``zfs`dbuf_rele``
  };

  FunctionId functionAt(StackId stack) const { return profile_->frames[profile_->stacks.frame[stack]].function; }
  bool isUndecided(FunctionId function) const { return provenances_[function].evidence == Evidence::None; }

  void lookUp(const Frame& frame) {
    const Function& function = profile_->functions[frame.function];
    const Symbol symbol = readSymbol(*profile_, function);
    const std::string_view name = symbol.stem.empty() ? symbol.name : symbol.stem;
    const StringId source = sourceFileOf(*profile_, frame);
    const bool hasBinary = frame.mapping != kNone<MappingId> && frame.kind != FrameKind::Jit;
    CodePlace place{.name = name,
                    .sourceFile = source == StringId::Empty ? symbol.file : profile_->strings[source],
                    .binary = hasBinary ? profile_->strings[profile_->mappings[frame.mapping].path] : ""};
    // An export has a binary in the place of the source file.
    if (place.binary.empty() && place.sourceFile.contains('/') && !isSourceFile(place.sourceFile))
      place.binary = place.sourceFile;
    Provenance& found = provenances_[frame.function] = table_.provenanceOf(withBinaryInName(place));
    // Even code from `eval` has a line. A script's function that has neither a name nor a place is a binding.
    if (frame.isToldApart && place.sourceFile.empty() && frame.line == 0 && name == kAnonymous)
      found = {.origin = Origin::Runtime, .evidence = Evidence::Weak};
    const bool hasDots = name.substr(0, name.find('<')).find_first_of("./\\#") != std::string_view::npos;
    traits_[frame.function] = {.isSeen = true,
                               .isScript = isScriptFile(place.sourceFile),
                               .isManaged = hasDots || frame.kind == FrameKind::Jit || function.line != 0,
                               .isEntry = found.origin != Origin::Own && isEntryPoint(name),
                               .hasModule = name.contains('`')};
  }

  // A module that the kernel calls is one of its own.
  void findKernelModules() {
    if (!std::ranges::contains(traits_, true, &Traits::hasModule)) return;
    for (const StackId stack : parentsFirst(profile_->stacks.parent)) {
      const StackId caller = profile_->stacks.parent[stack];
      if (caller != kRoot<StackId> && traits_[functionAt(stack)].hasModule &&
          provenances_[functionAt(caller)].origin == Origin::Kernel)
        provenances_[functionAt(stack)] = provenances_[functionAt(caller)];
    }
  }

  // Folded stacks from perf and bcc start with the process's name. They show it by an entry point in second place.
  bool startsWithProcessNames() const {
    const auto& parents = profile_->stacks.parent;
    bool hasEvidence = false;
    for (const StackId stack : parentsFirst(parents)) {
      const StackId caller = parents[stack];
      if (!traits_[functionAt(stack)].isEntry) continue;
      if (caller == kRoot<StackId>) return false;
      hasEvidence |= parents[caller] == kRoot<StackId> && isUndecided(functionAt(caller)) &&
                     profile_->strings[profile_->functions[functionAt(caller)].name] != "main";
    }
    return hasEvidence;
  }

  // A native function that is only ever called from within the kernel, or from a closed part of a runtime, is theirs.
  // Where scripts' functions have files, one that has none is built in.
  void inheritFromCallers() {
    const bool doScriptsHaveFiles = std::ranges::count(traits_, true, &Traits::isScript) >
                                    std::ranges::count(provenances_, Evidence::None, &Provenance::evidence);
    const bool hasProcessNames = startsWithProcessNames();
    Column<StackId, Origin> enclosing(profile_->stacks.parent.size(), Origin::Own);
    Column<FunctionId, Origin> least(provenances_.size(), Origin::Synthetic);
    // A stack that was cut short has kernel functions with no entry point above them, so most calls decide.
    Column<FunctionId, int> kernelLead(provenances_.size());
    Column<FunctionId, uint8_t> isProcess(provenances_.size());
    for (const StackId stack : parentsFirst(profile_->stacks.parent)) {
      const FunctionId function = functionAt(stack);
      const Provenance& known = provenances_[function];
      const StackId caller = profile_->stacks.parent[stack];
      const Origin above = enclosing[caller];
      if (isUndecided(function) && hasProcessNames && caller == kRoot<StackId>) {
        isProcess[function] = 1;
      } else if (isUndecided(function)) {
        enclosing[stack] = traits_[function].isManaged && above != Origin::Kernel ? Origin::Own : above;
        least[function] = std::min(least[function], enclosing[stack]);
        kernelLead[function] += above == Origin::Kernel ? 1 : -1;
      } else if (known.isClosed) {
        enclosing[stack] = std::max(known.origin, above);
      } else if (above == Origin::Kernel && known.origin != Origin::Own) {
        enclosing[stack] = above;
      } else if (doScriptsHaveFiles && traits_[function].isScript) {
        enclosing[stack] = Origin::Runtime;
      }
    }
    for (const FunctionId function : provenances_.ids()) {
      if (kernelLead[function] > 0) least[function] = Origin::Kernel;
      if (isUndecided(function) && least[function] != Origin::Own)
        provenances_[function] = {.origin = isProcess[function] != 0 ? Origin::Synthetic : least[function],
                                  .evidence = Evidence::Weak};
    }
  }

  const Profile* profile_;
  OriginTable table_;
  Column<FunctionId, Provenance> provenances_;
  Column<FunctionId, Traits> traits_;
};

} // namespace

Column<FunctionId, Provenance> provenancesOf(const Profile& profile) { return OriginFinder(&profile).run(); }

} // namespace flamelet
