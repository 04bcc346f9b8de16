#include "findings/examination.h"

#include "base/glob_table.h"
#include "base/units.h"
#include "query/recordings.h"
#include "symbols/source_files.h"
#include "text/quantities.h"

namespace flamelet {
namespace {

// Functions that an optimiser always inlines or removes.
constexpr std::string_view kDebugBuildNames =
    "*::precondition_check|__gnu_debug::*|__asan_*|__asan::*|__tsan_*|__ubsan_*|runtime.racecall|std::move<*|"
    "std::forward<*|* std::move<*|* std::forward<*|__gnu_cxx::__normal_iterator<*|core::ub_checks::*|"
    "core::iter::range::*|core::cmp::impls::*|*core::iter::range::Step>::forward_unchecked";

std::optional<Finding> fewSamples(const Examination& examination) {
  constexpr double kEnough = 200;
  const double samples = examination.samples();
  if (samples == 0 || samples >= kEnough) return std::nullopt;
  return Finding{.kind = "few-samples",
                 .title = concat("Only ", countText(static_cast<uint64_t>(samples), "sample")),
                 .detail = concat("A share can be off by ", quantityText(std::round(100 / std::sqrt(samples)), ""),
                                  " points either way."),
                 .advice = "Record for longer, or at a higher rate."};
}

std::optional<Finding> mostlyIdle(const Examination& examination) {
  const QueryResult& result = examination.result;
  const UnitScale unit = scaleOf(result.metric.unit);
  if (result.metric.name != "cpu" || unit.dimension != Dimension::Time || isFiltered(result.query)) return std::nullopt;
  const Profile& profile = *result.profile;
  const auto duration = static_cast<double>(statedDuration(profile, recordingsOf(profile, result.metric)).value_or(0));
  if (hasSummedDuration(profile) || examination.whole * unit.factor >= 0.1 * duration) return std::nullopt;
  return Finding{.kind = "mostly-idle",
                 .title = "The process was mostly idle",
                 .detail = concat("It used ", quantityText(examination.whole, result.metric.unit), " of CPU in ",
                                  quantityText(duration, "ns"), ", and a CPU profile cannot show waiting."),
                 .advice = "If it is slow, record it off the CPU or by wall time, or trace a request."};
}

// Looks at the file's own stacks, since a transform may leave one frame of each. perf's frames have binaries.
std::optional<Finding> noCallGraph(const Examination& examination) {
  const Profile& profile = *examination.result.profile;
  const auto isCalled = [&](StackId stack) {
    return profile.stacks.parent[stack] != kRoot<StackId> &&
           profile.frames[profile.stacks.frame[stack]].kind != FrameKind::Inlined;
  };
  if (profile.mappings.empty() || std::ranges::any_of(parentsFirst(profile.stacks.parent), isCalled))
    return std::nullopt;
  return Finding{.kind = "no-call-graph",
                 .title = "The samples have no callers",
                 .detail = "Each has only the function that was running, so a library's cost cannot be charged to the "
                           "code that called it.",
                 .advice = "With perf, record with -g, or with --call-graph dwarf if there are no frame pointers."};
}

// Only ELF files are read, and a profile does not say what kind its binaries are.
std::string adviceForBinary(std::string_view path, std::string_view buildId) {
  constexpr size_t kGnuBuildIdDigits = 40;
  const bool isElf = buildId.size() == kGnuBuildIdDigits || matchesAny(path, "*.so|*.so.*");
  return concat("Drop ", path, buildId.empty() ? "" : concat(" (build id ", buildId, ')'),
                " or its debug file on the profile, or name it among the files.",
                isElf ? "" : " On macOS or Windows, record with its debug symbols installed instead.");
}

std::optional<Finding> unknownFrames(const Examination& examination) {
  double sum = 0;
  double inKernel = 0;
  const FunctionRow* widest = nullptr;
  for (const FunctionRow& row : examination.functions) {
    if (row.self == 0 || !examination.isUnknown(row.group)) continue;
    sum += row.self;
    inKernel += examination.originOf(row.group) == Origin::Kernel ? row.self : 0;
    if (widest == nullptr || row.self > widest->self) widest = &row;
  }
  if (widest == nullptr || sum < 0.2 * examination.whole) return std::nullopt;
  const Profile& profile = *examination.result.profile;
  const std::string name = examination.nameOf(widest->group);
  Finding finding{.kind = "unknown-frames",
                  .title = concat(examination.portionText(sum), " is in frames with no name"),
                  .detail = concat("The profiler had no symbols for ", name, '.'),
                  .advice = "Record with that binary's debug symbols installed.",
                  .function = name};
  if (inKernel > sum / 2) {
    finding.detail = "The profiler could not read the kernel's symbols.";
    finding.advice = "Record as root, or set kernel.kptr_restrict to 0.";
  } else if (const Frame& frame = profile.frames[examination.result.grouping.firstFrame[widest->group]];
             frame.isAddressOnly && frame.mapping != kNone<MappingId> && frame.kind != FrameKind::Jit &&
             profile.mappings[frame.mapping].path != StringId::Empty) {
    const Mapping& mapping = profile.mappings[frame.mapping];
    finding.advice = adviceForBinary(profile.strings[mapping.path], profile.strings[mapping.buildId]);
  } else if (examination.originOf(widest->group) == Origin::Synthetic) {
    finding.detail = "The profiler had no symbols, or could not walk the stack.";
    finding.advice = "Keep debug symbols, and build with -fno-omit-frame-pointer or record with --call-graph dwarf. "
                     "A JIT needs a perf map.";
  }
  return finding;
}

// A minifier leaves names of a letter or two, far along a line.
std::optional<Finding> minifiedNames(const Examination& examination) {
  constexpr uint32_t kFarColumn = 200;
  const QueryResult& result = examination.result;
  const Profile& profile = *result.profile;
  struct Script {
    double self = 0;
    size_t shortNames = 0;
  };
  std::map<StringId, Script> scripts;
  for (const FunctionRow& row : examination.functions) {
    const FrameId frame = result.grouping.firstFrame[row.group];
    if (frame == kNone<FrameId> || result.grouping.by >= GroupBy::File) continue;
    const Function& function = profile.functions[profile.frames[frame].function];
    if (function.column == 0) continue;
    scripts[function.file].self += row.self;
    if (function.column > kFarColumn && profile.strings[function.name].size() <= 2) ++scripts[function.file].shortNames;
  }
  for (const auto& [file, script] : scripts) {
    if (script.shortNames < 3 || script.self < 0.3 * examination.whole) continue;
    const std::string name(baseName(plainPathOf(profile.strings[file])));
    return Finding{.kind = "minified",
                   .title = concat(examination.portionText(script.self), " is in ", name, ", which is minified"),
                   .advice =
                       concat("Drop its source map, ", name, ".map, on the profile, or name it among the files.")};
  }
  return std::nullopt;
}

std::optional<Finding> truncatedStacks(const Examination& examination) {
  const GroupId group = examination.result.grouping.names.find(kTruncatedName);
  const auto row = std::ranges::find(examination.functions, group, &FunctionRow::group);
  if (row == examination.functions.end() || row->total < 0.1 * examination.whole) return std::nullopt;
  return Finding{.kind = "truncated-stacks",
                 .title = concat("Stacks are cut short for ", examination.portionText(row->total)),
                 .detail =
                     "They have lost their outer frames, and are under [truncated], so their callers' totals are low.",
                 .advice = examination.result.metric.isTreeEstimated
                               ? ""
                               : "Record deeper stacks. For JFR: -XX:FlightRecorderOptions:stackdepth=1024",
                 .function = std::string(kTruncatedName)};
}

std::optional<Finding> debugBuild(const Examination& examination) {
  const CallTree& tree = examination.tree;
  const Grouping& grouping = examination.result.grouping;
  if (!examination.words.isAboutTime() || grouping.by >= GroupBy::File) return std::nullopt;
  GroupFlags isTelling(grouping.names.size());
  for (const FunctionRow& row : examination.functions)
    isTelling[row.group] =
        row.self >= examination.whole / 1000 && matchesAny(grouping.names[row.group], kDebugBuildNames) ? 1 : 0;
  double sum = 0;
  NodeId widest = kRoot<NodeId>;
  for (const NodeId node : parentsFirst(tree.parent)) {
    // Skips inlined frames: with debug information, an optimised build lists these names too.
    if (isTelling[tree.group[node]] == 0 || tree.kind[node] == FrameKind::Inlined) continue;
    sum += tree.self[node];
    if (widest == kRoot<NodeId> || tree.self[node] > tree.self[widest]) widest = node;
  }
  if (sum < 0.1 * examination.whole || !examination.isSolid(sum)) return std::nullopt;
  return examination.at(widest,
                        {.kind = "debug-build",
                         .title = "This looks like a debug build",
                         .detail = concat(examination.portionText(sum),
                                          " is in checks and small helpers that an optimised build would not have."),
                         .advice = "Profile a release build: its hot spots will be elsewhere."});
}

} // namespace

void addRecordingCaveats(const Examination& examination, std::vector<Finding>& findings) {
  for (const auto check :
       {fewSamples, mostlyIdle, noCallGraph, unknownFrames, minifiedNames, truncatedStacks, debugBuild}) {
    if (std::optional<Finding> caveat = check(examination)) findings.push_back(*std::move(caveat));
  }
}

} // namespace flamelet
