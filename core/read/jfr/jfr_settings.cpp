#include "read/jfr/jfr_settings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "base/units.h"

namespace flamelet::jfr {
namespace {

// The JDK writes `20 ms`, and async-profiler nanoseconds. Returns 0 for anything else.
double periodIn(std::string_view setting) {
  constexpr double kLongest = 1e15;
  const size_t digits = std::min(setting.find_first_not_of("0123456789"), setting.size());
  const std::string_view unit = trim(setting.substr(digits));
  return std::min(parseDecimal(setting.substr(0, digits)).value_or(0) *
                      conversionFactor(unit.empty() ? "ns" : unit, "ns").value_or(0),
                  kLongest);
}

struct Settings {
  double period = 0;
  double nativePeriod = 0;
  double interval = 0;
  std::optional<double> wall;
  std::string event;
};

void readSetting(const Chunk& chunk, const Record& record, Settings& settings) {
  const Metadata& metadata = chunk.metadata();
  const auto textOf = [&](std::string_view field) {
    return chunk.text(chunk.valueOf(record, record.type->find({field})));
  };
  const std::string name = textOf("name");
  if (!isOneOf(name, {"event", "interval", "wall", "period"})) return;
  const std::string value = textOf("value");
  const TypeId subject = metadata.ids.find(record.numberOr(record.type->find({"id"}), 0));
  if (name == "event") settings.event = value;
  if (name == "interval") settings.interval = periodIn(value);
  if (name == "wall" && !value.starts_with('-')) settings.wall = periodIn(value);
  if (name != "period" || subject == kNone<TypeId>) return;
  if (metadata.types[subject].name == "jdk.ExecutionSample") settings.period = periodIn(value);
  if (metadata.types[subject].name == "jdk.NativeMethodSample") settings.nativePeriod = periodIn(value);
}

Settings settingsOf(const Chunk& chunk) {
  const TypeId settingType = chunk.metadata().named("jdk.ActiveSetting");
  Settings settings;
  Record record;
  for (EventRun events : chunk.events()) {
    while (events.type == settingType && events.type != kNone<TypeId> && events.count > 0) {
      chunk.takeEvent(events, record);
      readSetting(chunk, record, settings);
    }
  }
  return settings;
}

} // namespace

Sampling samplingOf(const Chunk& chunk, bool isFromAsyncProfiler) {
  const Settings settings = settingsOf(chunk);
  if (!isFromAsyncProfiler) return {.periodNs = settings.period, .nativePeriodNs = settings.nativePeriod};
  // An interval of 0 stands for async-profiler's default.
  constexpr double kCpuDefault = 10e6;
  constexpr double kWallDefault = 50e6;
  Sampling sampling{.isPeriodCpuTime = isOneOf(settings.event, {"cpu", "itimer", "ctimer", "cpu-clock"}),
                    .isAllWall = settings.event == "wall",
                    .isWallByState = settings.wall.has_value()};
  if (sampling.isPeriodCpuTime) sampling.periodNs = settings.interval > 0 ? settings.interval : kCpuDefault;
  sampling.wallPeriodNs = settings.wall.value_or(0);
  if (sampling.wallPeriodNs == 0 && sampling.isAllWall) sampling.wallPeriodNs = settings.interval;
  // Without settings the period is unknown, and samples are only counted.
  if (sampling.wallPeriodNs == 0 && (sampling.isAllWall || settings.wall)) sampling.wallPeriodNs = kWallDefault;
  return sampling;
}

} // namespace flamelet::jfr
