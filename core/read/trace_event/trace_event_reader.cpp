#include "read/trace_event/trace_event_reader.h"

#include "base/text.h"
#include "read/common/call_events.h"
#include "read/common/json_formats.h"
#include "read/common/json_profile_reader.h"
#include "read/trace_event/trace_event_fields.h"
#include "read/trace_event/trace_event_samples.h"

#include <cmath>

namespace flamelet::trace_event {
namespace {

// Calls are timed in whole nanoseconds from their thread's first, so that a start and a length add up to the next
// start.
class TraceEventReader final : public JsonProfileReader {
public:
  explicit TraceEventReader(const ReadContext& context)
      : JsonProfileReader(context), isBare_(!context.json.rule->isWholeDocument), bareKey_(context.json.listKey) {}

  Content finish() override {
    // A bare array may stop without its bracket, so that a program that crashes still leaves a trace.
    if (const std::optional<std::string>& cut = splitter.cutShortAt(); cut && (!isBare_ || splitter.hasLostText()))
      log.warnings().add("truncated",
                         concat("The JSON is cut short at ", *cut, ". The whole events before that were read."));
    std::vector<LabelSetId> labels(threads_.size());
    std::ranges::transform(threads_, labels.begin(), [&](const Thread& thread) { return labelsOf(thread, 0); });
    const std::optional<size_t> weights = samples_.addTo(log, labels, origin_.value_or(0));
    for (Thread& thread : threads_) addCalls(thread);
    if (log.metrics().empty()) durationMetric();
    return std::move(log).finish(weights.value_or(0));
  }

private:
  enum class Target : uint8_t { Events, Samples, Frames };

  struct Thread {
    StringId process{};
    std::string tid;
    std::string name;
    std::optional<double> origin; // in whole microseconds
    PlainVector<CallEvent> events;
    std::vector<size_t> openIncludes; // among the events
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
    parser.eachValue(array, "trace event", [&](json::value value) {
      if (!isOfType(value, json::json_type::object))
        return log.warnings().add("skipped-values", "Values among the events that are not objects were left out.");
      json::object object = value.get_object();
      const Event event = eventIn(object);
      if (event.phase == 'M') return readMetadata(event, object);
      if (!event.badField.empty() || (target_ == Target::Samples && !(event.time && event.weight)))
        return skipMalformed(event);
      if (target_ == Target::Events || !event.time) return readEvent(event, object);
      origin_ = origin_.value_or(event.time->whole);
      samples_.addSample(threadOf(event), event.frame, event.time->microseconds(), event.name,
                         event.weight.value_or(1));
    });
  }

  void skipMalformed(const Event& event) {
    const std::string_view missing = event.time ? "weight" : "ts";
    log.warnings().add("malformed-events", [&] {
      return concat("Events whose ", excerpt(event.badField.empty() ? missing : event.badField),
                    " is not a number were left out, first ", excerpt(event.name), ".");
    });
  }

  void readEvent(const Event& event, json::object& object) {
    if (event.isIn("PIi") && isOneOf(event.name, {"Profile", "ProfileChunk", "CpuProfile"})) {
      const std::string key = concat(event.pid, '\n', event.name == "CpuProfile" ? event.tid : "", '\n', event.id);
      return withArgument(object, "data", [&](json::value data) {
        samples_.readPart(key, threadOf(event), event.time.transform(&Timestamp::microseconds), event.name == "Profile",
                          data, log);
      });
    }
    bool isSummary = false;
    if (event.time && event.time->microseconds() == 0 && event.name.starts_with("Total "))
      withArgument(object, "count", [&](json::value) { isSummary = true; });
    if (isSummary)
      return log.warnings().add("summary-events",
                                "Clang's \"Total\" events were left out: they repeat time that the others have.");
    if (event.time && (event.isIn("BEX") || isInclude(event))) return addCall(event, *event.time, object);
    if (event.phase == 0 && event.name.empty()) return; // writers end with `{}` to avoid a trailing comma
    log.warnings().add("skipped-events", [&] {
      return concat(
          "Events that are not a thread's timed calls (instants, counters, flows, async events) were left out, first ",
          excerpt(event.name), ".");
    });
  }

  // Clang 19 and later log an #include as an async pair, because a declaration may begin in it and end after it.
  static bool isInclude(const Event& event) { return event.category == "Source" && event.isIn("be"); }

  void readMetadata(const Event& event, json::object& object) {
    if (!isOneOf(event.name, {"thread_name", "process_name"})) return;
    Thread& thread = threads_[threadOf(event)];
    withArgument(object, "name", [&](json::value name) {
      if (!name.is_scalar())
        return log.warnings().add("malformed-names", "Names of threads or processes that are not text were ignored.");
      (event.name == "thread_name" ? thread.name : processNames_[thread.process]) = scalarText(name);
    });
  }

  uint32_t threadOf(const Event& event) {
    // Fast path: a thread's events come in runs.
    if (lastThread_ < threads_.size() && simd::equal(threads_[lastThread_].tid, event.tid) &&
        simd::equal(pids_[threads_[lastThread_].process], event.pid))
      return lastThread_;
    const uint32_t index = lastThread_ = indexOf(threadKeys_.intern(concat(event.pid, '\n', event.tid))) - 1;
    if (index == threads_.size())
      threads_.push_back({.process = pids_.intern(event.pid), .tid = std::string(event.tid)});
    processNames_.resize(pids_.size());
    return index;
  }

  FrameId pythonFrameOf(const Event& event, json::object& object) {
    ProfileBuilder& builder = log.builder();
    Function function{.name = builder.string(event.name)};
    uint32_t line = 0;
    withArgument(object, "filename", [&](json::value file) { function.file = builder.string(scalarText(file)); });
    withArgument(object, "line", [&](json::value number) { line = placeNumber(scalarText(number), 1); });
    return builder.frame({.function = builder.function(function), .line = line});
  }

  // Clang's events have no category, and their `detail` says which file, class or function they are about.
  FrameId frameOf(const Event& event, json::object& object) {
    if (event.category == "py-spy") return event.phase == 'E' ? kNone<FrameId> : pythonFrameOf(event, object);
    std::string detail;
    if (event.hasArguments && (event.phase == 'b' || (event.phase == 'X' && event.category.empty()))) {
      withArgument(object, "detail", [&](json::value value) {
        if (isOfType(value, json::json_type::string)) detail = scalarText(value);
      });
    }
    ProfileBuilder& builder = log.builder();
    const std::string_view name = event.name.empty() ? "(unnamed)" : event.name;
    const StringId id = detail.empty() ? builder.string(name) : builder.string(concat(name, ' ', detail));
    if (indexOf(id) >= frameOfName_.size()) frameOfName_.resize(indexOf(id) + 1, kNone<FrameId>);
    if (frameOfName_[id] == kNone<FrameId>)
      frameOfName_[id] = builder.frame({.function = builder.function({.name = id})});
    return frameOfName_[id];
  }

  void addCall(const Event& event, Timestamp time, json::object& object) {
    using enum CallEvent::Kind;
    Thread& thread = threads_[threadOf(event)];
    origin_ = origin_.value_or(time.whole);
    const double origin = *(thread.origin = thread.origin.value_or(time.whole));
    const double at = time.nanosecondsAfter(origin);
    const std::optional<double> length = event.length ? event.length : event.threadLength;
    const double until = at + std::round(length.value_or(0) * 1e3);
    end_ = std::max(end_, (std::max(at, event.phase == 'X' ? until : at)) + ((origin - *origin_) * 1e3));
    if (event.phase == 'e') return endInclude(thread, at);
    const bool isClose = event.phase == 'E';
    CallEvent call{.at = at,
                   .frame = isClose && event.name.empty() ? kNone<FrameId> : frameOf(event, object),
                   .kind = isClose ? Close : Open,
                   .isLoose = event.phase == 'b'};
    if (event.phase == 'b') thread.openIncludes.push_back(thread.events.size());
    if (event.phase == 'X' || event.phase == 'b') {
      call.kind = Whole;
      // Chrome gives no length to a call that was still running.
      call.until = length ? until : INFINITY;
      if (!length && event.phase == 'X') warnOfUnendedCalls(log.warnings(), 1);
      if (length.value_or(0) < 0) log.warnings().add("negative-lengths", "Events of a negative length were left out.");
    }
    thread.events.push_back(call);
  }

  void endInclude(Thread& thread, double at) {
    if (thread.openIncludes.empty())
      return log.warnings().add("unpaired-includes", "Ends of includes that never began were left out.");
    thread.events[thread.openIncludes.back()].until = at;
    thread.openIncludes.pop_back();
  }

  size_t durationMetric() { return log.metric("duration", "microseconds", MetricKind::Measured); }

  LabelSetId labelsOf(const Thread& thread, size_t lane) {
    return log.labels({{"process", trim(concat(processNames_[thread.process], ' ', pids_[thread.process]))},
                       {"thread", trim(concat(thread.name, ' ', thread.tid))},
                       {kLaneKey, lane == 0 ? "" : concat(lane + 1)}});
  }

  void addCalls(Thread& thread) {
    constexpr double kMicrosecond = 1e3;
    if (thread.events.empty()) return;
    warnOfUnendedCalls(log.warnings(), thread.openIncludes.size());
    const size_t metric = durationMetric();
    const double offset = (thread.origin.value_or(0) - origin_.value_or(0)) * kMicrosecond;
    const double end = end_ - offset;
    for (CallEvent& event : thread.events) event.until = std::isinf(event.until) ? end : event.until;
    std::vector<LabelSetId> labelsOfLane;
    eachRunningStack(std::move(thread.events), {.end = end, .tolerance = kMicrosecond}, log.builder().stacks(),
                     log.warnings(), [&](size_t lane, StackId stack, double from, double to) {
                       while (labelsOfLane.size() <= lane)
                         labelsOfLane.push_back(labelsOf(thread, labelsOfLane.size()));
                       log.addSample(stack, labelsOfLane[lane],
                                     Interval{wholeNanoseconds(offset + from), wholeNanoseconds(offset + to)});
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
  uint32_t lastThread_ = 0;
  Column<StringId, FrameId> frameOfName_; // a cache
  TraceEventSamples samples_;
  std::optional<double> origin_; // the whole microseconds of the first timed event
  double end_ = 0;               // in nanoseconds from there
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<TraceEventReader>(context); }

} // namespace flamelet::trace_event
