#include "read/jfr/jfr_events.h"

#include "base/text.h"
#include "base/utf8.h"
#include "model/sample_spans.h"
#include "read/jfr/jfr_constants.h"
#include "read/jfr/jfr_settings.h"

#include <cmath>

namespace flamelet::jfr {
namespace {

enum class EventKind : uint8_t {
  Other,
  Execution,
  CpuTime,
  LostSamples,
  Wall,
  Native,
  Allocation,
  Tlab,
  Lock,
  Park,
  Live,
  Malloc,
  Free,
};

struct EventRule {
  std::string_view type;
  EventKind kind;
  std::string_view weight; // the field that has it
};

constexpr std::initializer_list<EventRule> kEventRules = {
    {.type = "jdk.ExecutionSample", .kind = EventKind::Execution},
    {.type = "datadog.ExecutionSample", .kind = EventKind::Execution, .weight = "weight"},
    {.type = "jdk.CPUTimeSample", .kind = EventKind::CpuTime, .weight = "samplingPeriod"},
    {.type = "jdk.CPUTimeSamplesLost", .kind = EventKind::LostSamples, .weight = "lostSamples"},
    {.type = "profiler.WallClockSample", .kind = EventKind::Wall, .weight = "samples"},
    {.type = "profiler.WallClockSleeping", .kind = EventKind::Wall, .weight = "samplesCount"},
    {.type = "datadog.MethodSample", .kind = EventKind::Wall, .weight = "weight"},
    {.type = "jdk.NativeMethodSample", .kind = EventKind::Native},
    {.type = "jdk.ObjectAllocationSample", .kind = EventKind::Allocation, .weight = "weight"},
    {.type = "jdk.ObjectAllocationInNewTLAB", .kind = EventKind::Tlab, .weight = "tlabSize"},
    {.type = "jdk.ObjectAllocationOutsideTLAB", .kind = EventKind::Tlab},
    {.type = "jdk.JavaMonitorEnter", .kind = EventKind::Lock, .weight = "duration"},
    {.type = "profiler.NativeLock", .kind = EventKind::Lock, .weight = "duration"},
    {.type = "jdk.ThreadPark", .kind = EventKind::Park, .weight = "duration"},
    {.type = "profiler.LiveObject", .kind = EventKind::Live},
    {.type = "jdk.OldObjectSample", .kind = EventKind::Live},
    {.type = "profiler.Malloc", .kind = EventKind::Malloc},
    {.type = "profiler.Free", .kind = EventKind::Free},
};

// The positions of the fields that an event type has.
struct EventLayout {
  EventKind kind = EventKind::Other;
  size_t weight{}, size{}, start{}, stack{}, thread{}, state{}, allocated{}, object{}, lock{}, address{}, span{},
      rootSpan{};
};

EventLayout layoutOf(const Type& type) {
  const auto* const rule = std::ranges::find(kEventRules, type.name, &EventRule::type);
  if (rule == kEventRules.end()) return {};
  return {.kind = rule->kind,
          .weight = type.find({rule->weight}),
          .size = type.find({"allocationSize", "objectSize", "size"}),
          .start = type.find({"startTime"}),
          .stack = type.find({"stackTrace"}),
          .thread = type.find({"sampledThread", "eventThread"}),
          .state = type.find({"state"}),
          .allocated = type.find({"objectClass"}),
          .object = type.find({"object"}),
          .lock = type.find({"monitorClass", "parkedClass"}),
          .address = type.find({"address"}),
          .span = type.find({"spanId"}),
          .rootSpan = type.find({"localRootSpanId"})};
}

// The raw fields that an event's labels come from. Events of one type with equal fields have equal labels.
struct LabelFields {
  const EventLayout* layout = nullptr;
  uint64_t thread{}, state{}, allocated{}, object{}, lock{};

  bool operator==(const LabelFields&) const = default;
  uint64_t hash() const { return hashWords(thread, state ^ allocated ^ object ^ lock); }
};

struct EventLabels {
  LabelSetId all = kRoot<LabelSetId>;
  LabelSetId thread = kRoot<LabelSetId>;
};

class EventReader {
public:
  EventReader(const Chunk* chunk, Samples* samples)
      : chunk_(*chunk), samples_(*samples), builder_(samples->log().builder()), constants_(chunk, &builder_),
        sampling_(samplingOf(*chunk, constants_.isFromAsyncProfiler())) {
    for (const Type& type : chunk_.metadata().types) layouts_.add(layoutOf(type));
  }

  void run() {
    Column<TypeId, uint64_t> skipped(layouts_.size());
    uint64_t undescribed = 0;
    for (EventRun events : chunk_.events()) {
      if (events.type == kNone<TypeId> || layouts_[events.type].kind == EventKind::Other) {
        (events.type == kNone<TypeId> ? undescribed : skipped[events.type]) += events.count;
        continue;
      }
      layout_ = &layouts_[events.type];
      while (events.count > 0) {
        chunk_.takeEvent(events, event_);
        readEvent();
      }
    }
    warnOfSkipped(skipped, undescribed);
    notePeriod("cpu", sampling_.periodNs);
    notePeriod("wall", sampling_.wallPeriodNs);
  }

private:
  Value valueAt(size_t field) const { return chunk_.valueOf(event_, field); }
  double amountAt(size_t field, uint64_t otherwise) const {
    return static_cast<double>(std::max<int64_t>(static_cast<int64_t>(event_.numberOr(field, otherwise)), 0));
  }
  double durationNs() const {
    return std::max(std::round(chunk_.nanosecondsOf(event_.numberOr(layout_->weight, 0))), 0.0);
  }
  int64_t timeNs() const {
    const ChunkHeader& header = chunk_.header();
    return static_cast<int64_t>(std::min<uint64_t>(header.startNs, kLatestNs)) +
           wholeNanoseconds(
               chunk_.nanosecondsOf(event_.numberOr(layout_->start, header.startTicks) - header.startTicks));
  }

  // The recording's period is the first that is noted.
  void notePeriod(std::string_view type, double periodNs) {
    Recording& recording = samples_.log().recording();
    if (recording.period || periodNs < 1) return;
    recording.period = wholeNanoseconds(periodNs);
    recording.periodType = type;
    recording.periodUnit = "nanoseconds";
  }

  void readEvent() {
    switch (layout_->kind) {
    case EventKind::Execution: return readExecution();
    case EventKind::CpuTime:
      notePeriod("cpu", durationNs());
      return addSample(durationNs()).set(Measure::Cpu, durationNs());
    case EventKind::LostSamples:
      return samples_.log().warnings().add("lost-samples", "The JVM lost CPU-time samples, which are in no total.",
                                           static_cast<uint32_t>(event_.numberOr(layout_->weight, 0)));
    case EventKind::Wall: return addTicks(Measure::WallSamples, Measure::Wall, sampling_.wallPeriodNs);
    case EventKind::Native: return addSample(sampling_.nativePeriodNs).set(Measure::NativeSamples, 1, 1);
    case EventKind::Allocation: addSample(0); return samples_.setAllocated(thread_, amountAt(layout_->weight, 0));
    case EventKind::Tlab: {
      const double tlabSize = amountAt(layout_->weight, 0);
      return addSample(0).set(Measure::AllocatedInTlabs, tlabSize > 0 ? tlabSize : amountAt(layout_->size, 0));
    }
    case EventKind::Lock: return addWait(Measure::LockTime, Measure::LockCount);
    case EventKind::Park: return addWait(Measure::ParkTime, Measure::ParkCount);
    case EventKind::Live: return addLiveObject();
    case EventKind::Malloc:
      return addSample(0).setMalloc(event_.numberOr(layout_->address, 0), timeNs(), amountAt(layout_->size, 0));
    case EventKind::Free: return samples_.addFree(event_.numberOr(layout_->address, 0), timeNs());
    case EventKind::Other: return;
    }
  }

  void readExecution() {
    if (sampling_.isAllWall ||
        (sampling_.isWallByState && constants_.stateOf(valueAt(layout_->state)) != StringId::Empty))
      return addTicks(Measure::WallSamples, Measure::Wall, sampling_.wallPeriodNs);
    if (sampling_.isPeriodCpuTime) return addTicks(Measure::Samples, Measure::Cpu, sampling_.periodNs);
    addSample(sampling_.periodNs).set(Measure::Samples, amountAt(layout_->weight, 1), 1);
  }

  void addTicks(Measure count, Measure time, double periodNs) {
    const double ticks = amountAt(layout_->weight, 1);
    addSample(ticks * periodNs).set(count, ticks, 1);
    if (periodNs > 0) samples_.set(time, ticks * periodNs, periodNs);
  }

  void addWait(Measure time, Measure count) {
    addSample(durationNs()).set(time, durationNs());
    samples_.set(count, 1);
  }

  void addLiveObject() {
    if (!std::exchange(hasLiveObjects_, true)) samples_.forgetLiveObjects();
    addSample(0).set(Measure::LiveObjects, 1);
    if (layout_->size != kNoField) samples_.set(Measure::LiveBytes, amountAt(layout_->size, 0));
  }

  EventLabels readLabels() {
    const auto withLabel = [&](LabelSetId set, std::string_view key, StringId value) {
      return samples_.log().withLabel(set, key, builder_.text(value));
    };
    const LabelSetId thread = withLabel(kRoot<LabelSetId>, "thread", constants_.threadNameOf(valueAt(layout_->thread)));
    LabelSetId all = withLabel(thread, "state", constants_.stateOf(valueAt(layout_->state)));
    all = withLabel(all, "class", constants_.classNameOf(valueAt(layout_->allocated)));
    all = withLabel(all, "class", constants_.classNameOf(chunk_.field(valueAt(layout_->object), "type")));
    return {.all = withLabel(all, "lock", constants_.classNameOf(valueAt(layout_->lock))), .thread = thread};
  }

  Samples& addSample(double lengthNs) {
    const uint32_t index = labelFields_.intern({.layout = layout_,
                                                .thread = event_.numberOr(layout_->thread, 0),
                                                .state = event_.numberOr(layout_->state, 0),
                                                .allocated = event_.numberOr(layout_->allocated, 0),
                                                .object = event_.numberOr(layout_->object, 0),
                                                .lock = event_.numberOr(layout_->lock, 0)});
    if (index == labels_.size()) labels_.push_back(readLabels());
    thread_ = labels_[index].thread;
    LabelSetId labels = labels_[index].all;
    if (const uint64_t span = event_.numberOr(layout_->span, 0))
      labels = samples_.log().withLabel(labels, kSpanIdLabel, toHex(span, 16));
    if (const uint64_t span = event_.numberOr(layout_->rootSpan, 0))
      labels = samples_.log().withLabel(labels, kLocalRootLabel, concat(span));
    const int64_t from = timeNs();
    samples_.log().addSample(constants_.stackOf(valueAt(layout_->stack)), labels,
                             Interval{.from = from, .to = from + wholeNanoseconds(lengthNs)});
    return samples_;
  }

  void warnOfSkipped(const Column<TypeId, uint64_t>& skipped, uint64_t undescribed) {
    Warnings& warnings = samples_.log().warnings();
    const auto describe = [&] {
      const TypeId commonest = std::ranges::max(skipped.ids(), {}, [&](TypeId type) { return skipped[type]; });
      return concat("Events that are no samples, allocations or waits for a lock were left out, such as ",
                    excerpt(repairedUtf8(chunk_.metadata().types[commonest].name)), '.');
    };
    for (const uint64_t count : skipped) warnings.add("skipped-events", describe, count);
    warnings.add("undescribed-events", "Events of a type that the file does not describe were skipped.", undescribed);
  }

  const Chunk& chunk_;
  Samples& samples_;
  ProfileBuilder& builder_;
  Constants constants_;
  Sampling sampling_;
  Column<TypeId, EventLayout> layouts_;
  Interner<uint32_t, LabelFields> labelFields_;
  PlainVector<EventLabels> labels_; // by index in labelFields_
  bool hasLiveObjects_ = false;

  // The event that is being read.
  const EventLayout* layout_ = nullptr;
  Record event_;
  LabelSetId thread_{};
};

} // namespace

void readEvents(const Chunk& chunk, Samples& samples) { EventReader(&chunk, &samples).run(); }

} // namespace flamelet::jfr
