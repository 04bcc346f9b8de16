#pragma once

#include "base/hash_index.h"
#include "base/ids.h"
#include "base/interval.h"
#include "base/string_pool.h"
#include "base/text.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flamelet {

enum class FunctionId : uint32_t {};
enum class MappingId : uint32_t {};
enum class FrameId : uint32_t {};
enum class StackId : uint32_t {};
enum class LabelId : uint32_t {};
enum class LabelSetId : uint32_t {};
enum class SampleId : uint32_t {};
enum class RecordingId : uint32_t {};
enum class TraceId : uint32_t {};

// The id that a file gives a span, whatever its spelling; 0 is none.
using SpanKey = uint64_t;

// Lines and columns count from 1 throughout, and 0 means unknown.
struct Function {
  StringId name{};
  // The source file. perf's frames, and pprof's without a symbol, are listed under their binary's path if they have no
  // source file; `sourceFileOf` tells the two apart.
  StringId file{};
  uint32_t line = 0; // where the function is declared
  uint32_t column = 0;
  // For a name that a semicolon cut in two: its last piece, which the file has as a frame under the rest. Else empty.
  StringId piece{};

  StringId nameInFile() const { return piece == StringId::Empty ? name : piece; }

  bool operator==(const Function&) const = default;
  uint64_t hash() const { return hashWords(name, file, (uint64_t{column} << 32U) | line); }
};

// A binary, or a segment of one, as it was loaded. An address in it is at `address - start + fileOffset` in the file.
struct Mapping {
  StringId path{};
  StringId buildId{};
  uint64_t start = 0; // these three are 0 if the recording does not have them
  uint64_t limit = 0; // exclusive
  uint64_t fileOffset = 0;

  bool operator==(const Mapping&) const = default;
  uint64_t hash() const { return hashWords(path, buildId, start, limit, fileOffset); }
};

enum class FrameKind : uint8_t { Plain, Kernel, Jit, Inlined, Waker, Background };
inline constexpr size_t kFrameKinds = 6;

// A place in the program. One line of source may have many frames, which differ in their addresses.
struct Frame {
  // The place in the source, in the function's file.
  FunctionId function{};
  uint32_t line = 0;
  uint32_t column = 0;
  // V8's frames are at their functions' declarations. This is the line that was running in a sample's last frame.
  uint32_t runningLine = 0;

  // The place in a binary.
  MappingId mapping = kNone<MappingId>;
  uint64_t address = 0; // 0 if unknown

  FrameKind kind = FrameKind::Plain;
  // True if grouping separates functions of one name by their source places. Most formats group by the name alone.
  bool isToldApart = false;
  // True for a pprof location that has an address and no symbol. Only such a frame is shown with its address.
  bool isAddressOnly = false;

  bool operator==(const Frame&) const = default;
  uint64_t hash() const {
    return hashWords(pairOf(function, mapping), (uint64_t{column} << 32U) | line, address + runningLine, kind);
  }
};

struct Label {
  StringId key{};
  StringId value{}; // a number is stored as its decimal text
  StringId unit{};
  bool isNumber = false;

  bool operator==(const Label&) const = default;
  uint64_t hash() const { return hashWords(key, value, unit, isNumber); }
};

// When files are merged, this label holds the name of the recording that a sample came from.
inline constexpr std::string_view kFileKey = "file";

// Calls that overlap on one thread without nesting are spread over lanes. All but the first have this label.
inline constexpr std::string_view kLaneKey = "lane";

// A file with several thread dumps numbers them in this label.
inline constexpr std::string_view kDumpKey = "dump";

// A thread that the JVM reports to be in a deadlock has this label, as in `java.lang.Object held by worker-2`.
inline constexpr std::string_view kDeadlockKey = "deadlock";

// Frames that stand for missing ones: the callers of a stack that was cut, and small callees that were joined.
inline constexpr std::string_view kTruncatedName = "[truncated]";
inline constexpr std::string_view kPrunedName = "[other]";

// `pprof -diff_base` gives its base's samples this label, and negates them.
inline constexpr std::string_view kPprofBaseKey = "pprof::base";

// pprof's name for a frame with no symbol, which makes all such addresses in one binary one function.
inline std::string unsymbolizedName(std::string_view binary) {
  return binary.empty() ? "<unknown>" : concat('[', baseName(binary), ']');
}

enum class MetricKind : uint8_t { Unknown, Sampled, Measured };

struct Metric {
  std::string name;
  std::string unit;
  MetricKind kind = MetricKind::Unknown;
  double valuePerSample = 0; // for a sampled metric: the value that one sample adds
  Column<SampleId, double> values;
  bool isUnitAssumed = false; // the file names no unit, so the user may choose one
  // True if the file has caller-callee edges and no stacks. Totals and self values are then exact, but paths are not.
  bool isTreeEstimated = false;
};

struct Recording {
  std::string name;               // the file's name, made unique among the recordings
  std::optional<int64_t> startNs; // since 1970
  std::optional<int64_t> durationNs;
  std::optional<int64_t> period;
  std::string periodType; // what the period counts, such as `cpu`; may be empty
  std::string periodUnit;
  std::string buildId; // of the main binary
  std::vector<std::string> comments;
};

// Consecutive lines of a source file. Each recording has its own, because two builds may differ in the same file.
struct SourceExcerpt {
  RecordingId recording{};
  StringId file{}; // spelled as in Function::file
  uint32_t firstLine = 1;
  StringId text{}; // the lines, joined by '\n'
};

struct SourceExcerpts {
  StringPool strings;
  std::vector<SourceExcerpt> list;
};

// What is known about when samples were taken: nothing, their order within a thread, or their times.
enum class Chronology : uint8_t { None, Order, Clock };

// Every string is valid UTF-8.
struct Profile {
  StringPool strings;
  Column<FunctionId, Function> functions;
  Column<MappingId, Mapping> mappings; // if the file names a main binary, that comes first
  Column<FrameId, Frame> frames;
  // With several builds: frames whose names have the same stem are one function if this is equal too. Else empty.
  Column<FrameId, uint32_t> lineages;
  Column<LabelId, Label> labels;

  // Two prefix trees, whose roots are the empty stack and the empty set. A root's frame or label is unused. Equal
  // stacks may repeat.
  struct {
    Column<StackId, StackId> parent;
    Column<StackId, FrameId> frame;
  } stacks;
  bool areStacksDistinct = false; // true if it is certain that none repeats; whatever changes the stacks must clear it
  struct {
    Column<LabelSetId, LabelSetId> parent;
    Column<LabelSetId, LabelId> label;
  } labelSets;

  // In the order of the file.
  struct {
    Column<SampleId, StackId> stack;
    ZeroFilledColumn<SampleId, LabelSetId> labels;
    ZeroFilledColumn<SampleId, RecordingId> recording;
    Column<SampleId, TraceId> trace; // only for aggregated spans; a trace's samples are contiguous
    Column<SampleId, Interval> time; // only with a clock: from the start of the sample's recording
    Column<SampleId, SpanKey> span;  // the span that was active, or 0; empty if no sample has one
  } samples;
  Chronology chronology = Chronology::None;

  std::vector<Metric> metrics; // at least one; names are unique
  size_t defaultMetric = 0;
  Column<RecordingId, Recording> recordings;
  Column<TraceId, LabelId> rootOfTrace; // only for aggregated spans
  std::vector<SourceExcerpt> excerpts;

  // True if this was aggregated from spans. A function's name is then `service: operation`, and its file the service.
  bool isOfSpans() const { return !samples.trace.empty(); }
};

// Empty if the frame's source file is unknown. Unlike Function::file, it is never the path of the frame's binary.
inline StringId sourceFileOf(const Profile& profile, const Frame& frame) {
  const StringId file = profile.functions[frame.function].file;
  return frame.mapping != kNone<MappingId> && profile.mappings[frame.mapping].path == file ? StringId::Empty : file;
}

// For each label set, the value of a label with one of these keys; empty if it has none.
inline Column<LabelSetId, StringId> labelValuesOf(const Profile& profile,
                                                  std::initializer_list<std::string_view> keys) {
  Column<LabelSetId, StringId> values(1);
  for (const LabelSetId set : parentsFirst(profile.labelSets.parent)) {
    const Label& label = profile.labels[profile.labelSets.label[set]];
    values.add(isOneOf(profile.strings[label.key], keys) ? label.value : values[profile.labelSets.parent[set]]);
  }
  return values;
}

} // namespace flamelet
