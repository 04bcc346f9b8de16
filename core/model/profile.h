#pragma once

#include "base/ids.h"
#include "base/interval.h"
#include "base/string_pool.h"

#include <optional>
#include <string>
#include <vector>

namespace flamelet {

enum class FunctionId : uint32_t {};
enum class FrameId : uint32_t {};
enum class StackId : uint32_t {};
enum class LabelId : uint32_t {};
enum class LabelSetId : uint32_t {};
enum class SampleId : uint32_t {};
enum class RecordingId : uint32_t {};
enum class TraceId : uint32_t {};

struct Function {
  StringId name{};
  StringId file{};

  bool operator==(const Function&) const = default;
  uint64_t hash() const { return hashWords(name, file); }
};

enum class FrameKind : uint8_t { Plain, Kernel, Jit, Inlined, Waker, Background };
inline constexpr size_t kFrameKinds = 6;

struct Frame {
  FunctionId function{};
  uint32_t line = 0;    // 0 if unknown
  uint64_t address = 0; // kept only where there is no symbol
  FrameKind kind = FrameKind::Plain;
  bool isToldApart = false; // from others of its name, by its place; most formats go by the name alone
  uint32_t column = 0;      // only if it is

  bool operator==(const Frame&) const = default;
  uint64_t hash() const { return hashWords(function, (uint64_t{column} << 32U) | line, address, kind); }
};

struct Label {
  StringId key{};
  StringId value{}; // a number is written in full
  StringId unit{};
  bool isNumber = false;

  bool operator==(const Label&) const = default;
  uint64_t hash() const { return hashWords(key, value, unit, isNumber); }
};

// `pprof -diff_base` gives its base's samples this label, and negates them.
inline constexpr std::string_view kPprofBaseKey = "pprof::base";

enum class MetricKind : uint8_t { Unknown, Sampled, Measured };

struct Metric {
  std::string name;
  std::string unit;
  MetricKind kind = MetricKind::Unknown;
  double valuePerSample = 0; // for a sampled metric: what one tick of the profiler adds
  Column<SampleId, double> values;
  bool isUnitAssumed = false; // the file does not say, so the user may
};

struct Recording {
  std::string name;               // its file's, and unlike any other's
  std::optional<int64_t> startNs; // since 1970
  std::optional<int64_t> durationNs;
  std::optional<int64_t> period;
  std::string periodUnit;
  std::string buildId;
  std::vector<std::string> comments;
};

// Whether samples have times, or follow one another within a thread, or neither.
enum class Chronology : uint8_t { None, Order, Clock };

// Every string is valid UTF-8.
struct Profile {
  StringPool strings;
  Column<FunctionId, Function> functions;
  Column<FrameId, Frame> frames;
  Column<LabelId, Label> labels;

  // Two trees whose roots are the empty stack and the empty set; a root's frame or label means nothing. Equal
  // stacks may repeat.
  struct {
    Column<StackId, StackId> parent;
    Column<StackId, FrameId> frame;
  } stacks;
  struct {
    Column<LabelSetId, LabelSetId> parent;
    Column<LabelSetId, LabelId> label;
  } labelSets;

  // In the order of the file.
  struct {
    Column<SampleId, StackId> stack;
    Column<SampleId, LabelSetId> labels;
    Column<SampleId, RecordingId> recording;
    Column<SampleId, TraceId> trace; // only where spans were folded; a trace's samples are neighbours
    Column<SampleId, Interval> time; // only with a clock: from the start of the sample's recording
  } samples;
  Chronology chronology = Chronology::None;

  std::vector<Metric> metrics; // at least one, each with a name of its own
  size_t defaultMetric = 0;
  Column<RecordingId, Recording> recordings;
  Column<TraceId, LabelId> rootOfTrace; // only where spans were folded

  // Then a function's name is `service: operation`, and its file is the service.
  bool isOfSpans() const { return !samples.trace.empty(); }
};

} // namespace flamelet
