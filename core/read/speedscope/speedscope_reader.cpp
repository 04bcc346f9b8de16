#include "read/speedscope/speedscope_reader.h"

#include "base/numbers.h"
#include "base/sort.h"
#include "base/text.h"
#include "base/unique_names.h"
#include "base/units.h"
#include "read/common/call_events.h"
#include "read/common/json_formats.h"
#include "read/common/json_profile_reader.h"
#include "json/json_integers.h"

#include <cmath>

namespace flamelet::speedscope {
namespace {

// The table of frames may come last, so until a document ends a FrameId here is an index into that table.
class SpeedscopeReader final : public JsonProfileReader {
public:
  using JsonProfileReader::JsonProfileReader;

  Content finish() override {
    refuseIfCutShort();
    if (log.metrics().empty()) log.metric("samples", "count", MetricKind::Unknown);
    if (log.times().size() < log.size()) log.times() = {};
    const bool isInOrder = log.metrics().size() == 1;
    Profile profile = std::move(log).finish(0, isInOrder);
    profile.areStacksDistinct = !mayRepeatStacks_;
    return profile;
  }

private:
  static constexpr FrameId kNoIndex = idAt<FrameId>(UINT32_MAX - 1); // it is in no table

  enum class Level : uint8_t { File, Shared, Profiles, Profile };

  struct Part {
    std::string name;
    std::string unit;
    double end = 0;
    Column<SampleId, StackId> stacks;
    Column<SampleId, double> weights;
    Column<SampleId, double> starts; // only for events
    PlainVector<CallEvent> events;
  };

  Plan plan(std::string_view key, char opening) override {
    if (levels_.empty() || (levels_.back() == Level::File && (key.empty() || wrapperKeyOf(key))))
      return enter(Level::File);
    const Level level = levels_.back();
    if (level == Level::File && simd::is(key, "shared")) return enter(Level::Shared);
    if (level == Level::File && simd::is(key, "profiles")) return enter(Level::Profiles);
    if (level == Level::Profiles) {
      parts_.emplace_back();
      return enter(Level::Profile);
    }
    list_ = key;
    const bool isWanted = level == Level::Shared
                              ? simd::is(key, "frames")
                              : level == Level::Profile && isOneOf(key, {"samples", "weights", "events"});
    return isWanted && opening == '[' ? Plan::Elements : Plan::Skip;
  }

  Plan enter(Level level) {
    levels_.push_back(level);
    return Plan::Enter;
  }

  void leave() override {
    const Level level = levels_.back();
    levels_.pop_back();
    if (splitter.cutShortAt()) return;
    if (level == Level::Profile) endPart(parts_.back());
    if (level == Level::File) endDocument();
  }

  void passScalar(std::string_view key, std::string_view token) override {
    if (levels_.back() != Level::Profile) return;
    if (simd::is(key, "name")) parts_.back().name = textOfToken(token);
    if (simd::is(key, "unit")) parts_.back().unit = textOfToken(token);
    if (simd::is(key, "endValue")) parts_.back().end = numberOf(key, textOfToken(token));
  }

  bool readAsIntegers(std::string_view array) {
    if (list_ == "weights" && readIntegers(array, integers_)) {
      for (const int32_t weight : integers_) parts_.back().weights.add(weight);
      return true;
    }
    if (list_ != "samples" || !readIntegerLists(array, integers_)) return false;
    StackId stack = kRoot<StackId>;
    for (const int32_t index : integers_) {
      if (index == kEndOfList)
        parts_.back().stacks.add(std::exchange(stack, kRoot<StackId>));
      else
        stack = stacks_.child(stack, index < 0 ? kNoIndex : idAt<FrameId>(index));
    }
    return true;
  }

  void read(std::string_view array) override {
    if (readAsIntegers(array)) return;
    parser.eachValue(array, concat("profile's ", excerpt(list_)), [&](json::value value) {
      if (list_ == "frames") return readFrame(value);
      Part& part = parts_.back();
      if (list_ == "weights") return void(part.weights.add(numberOf(list_, scalarText(value))));
      if (list_ == "events") return part.events.push_back(readEvent(value));
      StackId stack = kRoot<StackId>;
      eachItem(value, [&](json::value frame) { stack = stacks_.child(stack, indexIn(scalarText(frame))); });
      part.stacks.add(stack);
    });
  }

  static FrameId indexIn(std::string_view text) {
    const std::optional<uint64_t> index = parseUnsigned(withoutZeroFraction(text));
    return idAt<FrameId>(std::min<uint64_t>(index.value_or(UINT32_MAX), indexOf(kNoIndex)));
  }

  void readFrame(json::value object) {
    std::string_view name;
    std::string_view file;
    uint32_t line = 0;
    uint32_t column = 0;
    eachField(object, [&](const std::string_view& key, const JsonField& value) {
      if (simd::is(key, "name")) name = scalarText(value);
      if (simd::is(key, "file")) file = scalarText(value);
      if (simd::is(key, "line")) line = placeNumber(scalarText(value), 1);
      if (simd::is(key, "col")) column = placeNumber(scalarText(value), 1);
    });
    frames_.add(log.placedFrame(name, file, line, column, PlaceOf::Unspecified));
  }

  static CallEvent readEvent(json::value object) {
    CallEvent event{.frame = kNoIndex, .isNamedSurely = true};
    eachField(object, [&](const std::string_view& key, const JsonField& value) {
      if (simd::is(key, "at")) event.at = numberOf(key, scalarText(value));
      if (simd::is(key, "frame")) event.frame = indexIn(scalarText(value));
      if (!simd::is(key, "type")) return;
      const std::string_view type = scalarText(value);
      if (type == "O" || type == "C") event.kind = type == "O" ? CallEvent::Kind::Open : CallEvent::Kind::Close;
    });
    if (event.kind == CallEvent::Kind::Whole) throw BadJsonValue(R"(An event's type is neither "O" nor "C")", 0);
    return event;
  }

  void endPart(Part& part) {
    if (part.weights.size() != part.stacks.size()) {
      throw BadInput(concat("The profile ", excerpt(part.name), " has ", part.stacks.size(), " samples, but ",
                            part.weights.size(), " weights."));
    }
    if (part.events.empty()) return;
    if (!part.stacks.empty())
      throw BadInput(concat("The profile ", excerpt(part.name), " has both samples and events."));
    if (!std::ranges::is_sorted(part.events, {}, &CallEvent::at))
      log.warnings().add("unordered-events", "Events that were out of order were sorted by their times.");
    const double end = std::max(part.end, std::ranges::max(part.events, {}, &CallEvent::at).at);
    eachRunningStack(std::move(part.events), {.end = end}, stacks_, log.warnings(),
                     [&](size_t /*lane*/, StackId stack, double from, double to) {
                       part.stacks.add(stack);
                       part.starts.add(from);
                       part.weights.add(to - from);
                     });
  }

  void endDocument() {
    Column<StackId, StackId> parents;
    Column<StackId, FrameId> indexes;
    std::exchange(stacks_, {}).moveInto(parents, indexes);
    // The stacks are added in their order and not looked up. They can only repeat if a frame or the document does.
    const size_t earlier = log.builder().stacks().size() - 1;
    const auto moved = [&](StackId stack) {
      return stack == kRoot<StackId> ? stack : idAt<StackId>(indexOf(stack) + earlier);
    };
    if (earlier == 0) log.builder().stacks().reserve(parents.size());
    mayRepeatStacks_ |= earlier > 0 || !std::ranges::equal(frames_, frames_.ids());
    for (const StackId stack : parentsFirst(parents)) {
      if (indexOf(indexes[stack]) >= frames_.size())
        throw BadInput(concat("A stack refers to a frame that is not among the file's ", frames_.size(), "."));
      log.builder().stacks().add(moved(parents[stack]), frames_[indexes[stack]]);
    }
    const bool hasSeveral = parts_.size() > 1 || log.size() > 0;
    for (Part& part : parts_) {
      for (StackId& stack : part.stacks) stack = moved(stack);
      const std::string name = names_.unlikeTheOthers(part.name.empty() ? "unnamed" : part.name);
      addProfile(std::move(part), log.labels({{"profile", hasSeveral ? name : ""}}));
    }
    parts_.clear();
    frames_ = {};
  }

  // Uses one metric for each dimension, such as time, in the unit of the first profile that has it.
  size_t metricFor(const Part& part) {
    const Dimension dimension = scaleOf(part.unit).dimension;
    const bool isCount = isOneOf(part.unit, {"", "none"});
    const auto isTick = [&](double weight) {
      return isCount ? weight == std::trunc(weight) : weight == *part.weights.begin();
    };
    const bool areTicks = dimension != Dimension::Size && std::ranges::all_of(part.weights, isTick);
    const MetricKind ofSamples = areTicks ? MetricKind::Sampled : MetricKind::Unknown;
    const std::string_view ofOthers = isCount ? "samples" : std::string_view(part.unit);
    const std::string_view name = dimension == Dimension::Size ? "size" : ofOthers;
    const size_t index = log.metric(dimension == Dimension::Time ? "time" : name, isCount ? "count" : part.unit,
                                    part.starts.empty() ? ofSamples : MetricKind::Measured);
    Metric& metric = log.metrics()[index];
    metric.isUnitAssumed = isCount;
    metric.valuePerSample = isCount && metric.kind == MetricKind::Sampled ? 1 : 0;
    return index;
  }

  void addProfile(Part part, LabelSetId labels) {
    if (part.stacks.empty()) return;
    const size_t metric = metricFor(part);
    const double factor = conversionFactor(part.unit, log.metrics()[metric].unit).value_or(1);
    const UnitScale scale = scaleOf(part.unit);
    if (scale.dimension != Dimension::Time) part.starts = {};
    Column<SampleId, Interval> times;
    times.reserve(part.starts.size());
    for (const SampleId sample : part.starts.ids()) {
      times.add({.from = wholeNanoseconds(part.starts[sample] * scale.factor),
                 .to = wholeNanoseconds((part.starts[sample] + part.weights[sample]) * scale.factor)});
    }
    for (double& weight : part.weights) weight *= factor;
    log.addSamples(std::move(part.stacks), labels, std::move(times));
    log.setValues(metric, std::move(part.weights));
  }

  std::vector<Level> levels_;
  std::string list_;
  std::vector<Part> parts_;
  Column<FrameId, FrameId> frames_;
  PrefixTree<StackId, FrameId> stacks_;
  PlainVector<int32_t> integers_;
  bool mayRepeatStacks_ = false;
  UniqueNames names_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<SpeedscopeReader>(context); }

} // namespace flamelet::speedscope
