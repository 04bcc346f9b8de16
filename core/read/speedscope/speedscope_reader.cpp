#include "read/speedscope/speedscope_reader.h"

#include "base/numbers.h"
#include "base/sort.h"
#include "base/text.h"
#include "base/unique_names.h"
#include "base/units.h"
#include "read/common/call_events.h"
#include "read/common/json_formats.h"
#include "read/common/json_profile_reader.h"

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
    return std::move(log).finish(0, isInOrder);
  }

private:
  enum class Level : uint8_t { File, Shared, Profiles, Profile };

  struct Part {
    std::string name;
    std::string unit;
    double end = 0;
    std::vector<StackId> stacks;
    std::vector<double> weights;
    std::vector<double> starts; // only for events
    std::vector<CallEvent> events;
  };

  Plan plan(std::string_view key, char opening) override {
    if (levels_.empty() || (levels_.back() == Level::File && (key.empty() || wrapperKeyOf(key))))
      return enter(Level::File);
    const Level level = levels_.back();
    if (level == Level::File && key == "shared") return enter(Level::Shared);
    if (level == Level::File && key == "profiles") return enter(Level::Profiles);
    if (level == Level::Profiles) {
      parts_.emplace_back();
      return enter(Level::Profile);
    }
    list_ = key;
    const bool isWanted = level == Level::Shared
                              ? key == "frames"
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
    if (key == "name") parts_.back().name = textOfToken(token);
    if (key == "unit") parts_.back().unit = textOfToken(token);
    if (key == "endValue") parts_.back().end = numberOf(key, textOfToken(token));
  }

  void read(std::string_view array) override {
    parser.eachValue(array, concat("profile's ", excerpt(list_)), [&](json::value value) {
      if (list_ == "frames") return readFrame(value);
      Part& part = parts_.back();
      if (list_ == "weights") return part.weights.push_back(numberOf(list_, scalarText(value)));
      if (list_ == "events") return part.events.push_back(readEvent(value));
      StackId stack = kRoot<StackId>;
      eachItem(value, [&](json::value frame) { stack = stacks_.child(stack, indexIn(frame)); });
      part.stacks.push_back(stack);
    });
  }

  static FrameId indexIn(json::value value) {
    const std::optional<uint64_t> index = parseUnsigned(withoutZeroFraction(scalarText(value)));
    return idAt<FrameId>(std::min<uint64_t>(index.value_or(UINT32_MAX), UINT32_MAX - 1));
  }

  void readFrame(json::value object) {
    std::string_view name;
    std::string_view file;
    uint32_t line = 0;
    uint32_t column = 0;
    eachField(object, [&](std::string_view key, json::value value) {
      if (key == "name") name = scalarText(value);
      if (key == "file") file = scalarText(value);
      if (key == "line") line = placeNumber(scalarText(value), 1);
      if (key == "col") column = placeNumber(scalarText(value), 1);
    });
    frames_.add(log.placedFrame(name, file, line, column, PlaceOf::Unspecified));
  }

  static CallEvent readEvent(json::value object) {
    CallEvent event{.frame = idAt<FrameId>(UINT32_MAX - 1), .isNamedSurely = true};
    eachField(object, [&](std::string_view key, json::value value) {
      if (key == "at") event.at = numberOf(key, scalarText(value));
      if (key == "frame") event.frame = indexIn(value);
      if (key != "type") return;
      const std::string_view type = scalarText(value);
      if (isOneOf(type, {"O", "C"})) event.kind = type == "O" ? CallEvent::Kind::Open : CallEvent::Kind::Close;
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
                       part.stacks.push_back(stack);
                       part.starts.push_back(from);
                       part.weights.push_back(to - from);
                     });
  }

  void endDocument() {
    Column<StackId, StackId> stacks(1, kRoot<StackId>);
    for (const StackId stack : parentsFirst(stacks_.parents())) {
      const FrameId index = stacks_.keys()[stack];
      if (indexOf(index) >= frames_.size())
        throw BadInput(concat("A stack refers to a frame that is not among the file's ", frames_.size(), "."));
      stacks.add(log.builder().stacks().child(stacks[stacks_.parents()[stack]], frames_[index]));
    }
    const bool hasSeveral = parts_.size() > 1 || log.size() > 0;
    for (const Part& part : parts_) {
      const std::string name = names_.unlikeTheOthers(part.name.empty() ? "unnamed" : part.name);
      addPart(part, stacks, log.labels({{"profile", hasSeveral ? name : ""}}));
    }
    parts_.clear();
    frames_ = {};
    stacks_ = {};
  }

  // Uses one metric for each dimension, such as time, in the unit of the first profile that has it.
  size_t metricFor(const Part& part) {
    const Dimension dimension = scaleOf(part.unit).dimension;
    const bool isCount = isOneOf(part.unit, {"", "none"});
    const auto isTick = [&](double weight) {
      return isCount ? weight == std::trunc(weight) : weight == part.weights.front();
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

  void addPart(const Part& part, const Column<StackId, StackId>& stacks, LabelSetId labels) {
    if (part.stacks.empty()) return;
    const size_t metric = metricFor(part);
    const double factor = conversionFactor(part.unit, log.metrics()[metric].unit).value_or(1);
    const UnitScale scale = scaleOf(part.unit);
    for (size_t index = 0; index < part.stacks.size(); ++index) {
      std::optional<Interval> time;
      if (!part.starts.empty() && scale.dimension == Dimension::Time) {
        time = {.from = wholeNanoseconds(part.starts[index] * scale.factor),
                .to = wholeNanoseconds((part.starts[index] + part.weights[index]) * scale.factor)};
      }
      log.addSample(stacks[part.stacks[index]], labels, time);
      log.setValue(metric, part.weights[index] * factor);
    }
  }

  std::vector<Level> levels_;
  std::string list_;
  std::vector<Part> parts_;
  Column<FrameId, FrameId> frames_;
  PrefixTree<StackId, FrameId> stacks_;
  UniqueNames names_;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<SpeedscopeReader>(context); }

} // namespace flamelet::speedscope
