#include "read/trace_event/trace_event_reader.h"

#include "base/text.h"
#include "read/common/call_events.h"
#include "read/common/json_formats.h"
#include "read/common/json_profile_reader.h"
#include "read/trace_event/trace_event_samples.h"

#include <cmath>

namespace flamelet::trace_event {
namespace {

// Calls are timed in whole nanoseconds from the first event, so that a start and a length add up to the next start.
class TraceEventReader final : public JsonProfileReader {
public:
  explicit TraceEventReader(const ReadContext& context)
      : JsonProfileReader(context), isBare_(!context.json.rule->isWholeDocument), bareKey_(context.json.listKey) {}

  Content finish() override {
    // A bare array may stop without its bracket, so that a program that crashes still leaves a trace.
    if (const std::optional<std::string>& cut = splitter.cutShortAt(); cut && (!isBare_ || splitter.hasLostText()))
      log.warnings().add("truncated",
                         concat("The JSON is cut short at ", *cut, ". The whole events before that were read."));
    std::vector<LabelSetId> labels;
    labels.reserve(threads_.size());
    for (const Thread& thread : threads_) {
      labels.push_back(log.labels({{"process", trim(concat(processNames_[thread.process], ' ', pids_[thread.process]))},
                                   {"thread", trim(concat(thread.name, ' ', thread.tid))}}));
    }
    samples_.addTo(log, labels);
    for (size_t index = 0; index < threads_.size(); ++index) addCalls(std::move(threads_[index].events), labels[index]);
    if (log.metrics().empty()) durationMetric();
    return std::move(log).finish(0);
  }

private:
  enum class Target : uint8_t { Events, Samples, Frames };

  struct Thread {
    StringId process{};
    std::string tid;
    std::string name;
    std::vector<CallEvent> events;
  };

  struct Event {
    std::string_view phase;
    std::string_view name;
    std::string_view pid;
    std::string_view tid;
    std::string_view id;
    std::string_view frame;
    std::optional<double> time;
    std::optional<double> length;
    std::optional<double> threadLength;
  };

  Plan plan(std::string_view key, char opening) override {
    target_ = Target::Events;
    if (isBare_ && key == bareKey_) return opening == '[' ? Plan::Elements : Plan::Whole;
    if (key.empty() || wrapperKeyOf(key)) return Plan::Enter;
    if (key == "samples") target_ = Target::Samples;
    if (key == "stackFrames") target_ = Target::Frames;
    if (target_ == Target::Frames) return opening == '{' ? Plan::Whole : Plan::Skip;
    return opening == '[' && (key == "traceEvents" || target_ == Target::Samples) ? Plan::Elements : Plan::Skip;
  }

  void leave() override {}
  void passScalar(std::string_view /*key*/, std::string_view /*token*/) override {}

  void read(std::string_view array) override {
    if (target_ == Target::Frames)
      return parser.eachValue(array, "frame", [&](json::value frames) { samples_.readFrames(frames, log); });
    parser.eachObject(array, "trace event", [&](json::object object) {
      const Event event = eventIn(object);
      if (target_ == Target::Samples && event.time)
        return samples_.addSample(threadOf(event), event.frame, *event.time);
      readEvent(event, object);
    });
  }

  static Event eventIn(json::object object) {
    Event event;
    eachField(object, [&](std::string_view key, json::value value) {
      if (key == "ph") event.phase = scalarText(value);
      if (key == "name") event.name = scalarText(value);
      if (key == "pid") event.pid = scalarText(value);
      if (key == "tid") event.tid = scalarText(value);
      if (key == "id") event.id = scalarText(value);
      if (key == "sf") event.frame = scalarText(value);
      if (key == "ts") event.time = numberOf(key, scalarText(value));
      if (key == "dur") event.length = numberOf(key, scalarText(value));
      if (key == "tdur") event.threadLength = numberOf(key, scalarText(value));
    });
    return event;
  }

  // The meaning of `args` depends on other keys, which may come after it.
  static void withArgument(json::object& event, std::string_view name, FunctionRef<json::value> visit) {
    event.reset().value();
    eachMember(event, [&](std::string_view key, json::value arguments) {
      if (key != "args" || !isOfType(arguments, json::json_type::object)) return;
      eachField(arguments, [&](std::string_view member, json::value value) {
        if (member == name) visit(value);
      });
    });
  }

  void readEvent(const Event& event, json::object& object) {
    if (event.phase == "M") return readMetadata(event, object);
    if (isOneOf(event.name, {"Profile", "ProfileChunk", "CpuProfile"}) && isOneOf(event.phase, {"P", "I", "i"})) {
      const std::string key = concat(event.pid, '\n', event.name == "CpuProfile" ? event.tid : "", '\n', event.id);
      return withArgument(object, "data", [&](json::value data) {
        samples_.readPart(key, threadOf(event), event.time.value_or(0), data, log);
      });
    }
    bool isSummary = false;
    if (event.time == 0 && event.name.starts_with("Total "))
      withArgument(object, "count", [&](json::value) { isSummary = true; });
    if (isSummary)
      return log.warnings().add("summary-events",
                                "Clang's \"Total\" events were left out: they repeat time that the others have.");
    if (event.time && isOneOf(event.phase, {"B", "E", "X"})) return addCall(event, *event.time);
    if (event.phase.empty() && event.name.empty()) return; // writers end with `{}` to avoid a trailing comma
    log.warnings().add("skipped-events", [&] {
      return concat(
          "Events that are not a thread's timed calls (instants, counters, flows, async events) were left out, first ",
          excerpt(event.name), ".");
    });
  }

  void readMetadata(const Event& event, json::object& object) {
    if (!isOneOf(event.name, {"thread_name", "process_name"})) return;
    Thread& thread = threads_[threadOf(event)];
    withArgument(object, "name", [&](json::value name) {
      (event.name == "thread_name" ? thread.name : processNames_[thread.process]) = scalarText(name);
    });
  }

  uint32_t threadOf(const Event& event) {
    const uint32_t index = indexOf(threadKeys_.intern(concat(event.pid, '\n', event.tid))) - 1;
    if (index == threads_.size())
      threads_.push_back({.process = pids_.intern(event.pid), .tid = std::string(event.tid)});
    processNames_.resize(pids_.size());
    return index;
  }

  void addCall(const Event& event, double microseconds) {
    using enum CallEvent::Kind;
    origin_ = origin_.value_or(microseconds);
    const std::optional<double> length = event.length ? event.length : event.threadLength;
    CallEvent call{.kind = event.phase == "E" ? Close : Open,
                   .frame = kNone<FrameId>,
                   .at = std::round((microseconds - *origin_) * 1e3)};
    if (!event.name.empty() || call.kind != Close) {
      ProfileBuilder& builder = log.builder();
      call.frame = builder.frame(
          {.function = builder.function({.name = builder.string(event.name.empty() ? "(unnamed)" : event.name)})});
    }
    if (event.phase == "X") {
      call.kind = Whole;
      // Chrome gives no length to a call that was still running.
      call.until = length ? call.at + std::round(*length * 1e3) : INFINITY;
      if (!length) warnOfUnendedCalls(log.warnings(), 1);
      if (length.value_or(0) < 0) log.warnings().add("negative-lengths", "Events of a negative length were left out.");
    }
    end_ = std::max({end_, call.at, length ? call.until : 0});
    threads_[threadOf(event)].events.push_back(call);
  }

  size_t durationMetric() { return log.metric("duration", "microseconds", MetricKind::Measured); }

  void addCalls(std::vector<CallEvent> events, LabelSetId labels) {
    constexpr double kMicrosecond = 1e3;
    if (events.empty()) return;
    const size_t metric = durationMetric();
    const int64_t origin = wholeNanoseconds(origin_.value_or(0) * kMicrosecond);
    for (CallEvent& event : events) event.until = std::min(event.until, end_);
    eachRunningStack(std::move(events), {.end = end_, .tolerance = kMicrosecond}, log.builder().stacks(),
                     log.warnings(), [&](StackId stack, double from, double to) {
                       log.addSample(stack, labels,
                                     Interval{origin + wholeNanoseconds(from), origin + wholeNanoseconds(to)});
                       log.setValue(metric, (to - from) / kMicrosecond);
                     });
  }

  bool isBare_; // the events are not under `traceEvents`
  std::string_view bareKey_;
  Target target_ = Target::Events;
  StringPool pids_;
  Column<StringId, std::string> processNames_;
  StringPool threadKeys_;
  std::vector<Thread> threads_;
  TraceEventSamples samples_;
  std::optional<double> origin_;
  double end_ = 0;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<TraceEventReader>(context); }

} // namespace flamelet::trace_event
