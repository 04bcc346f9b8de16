#include "read/firefox/firefox_samples.h"

#include "base/units.h"
#include "read/firefox/firefox_stacks.h"

#include <cmath>

namespace flamelet::firefox {
namespace {

constexpr double kNanosecondsInMs = 1e6;

PlainVector<double> timesOf(const Table& table) {
  PlainVector<double> times;
  for (const double time : table.column("time")) times.push_back(time);
  double clock = 0;
  for (const double delta : table.column("timeDeltas")) times.push_back(clock += delta);
  return times;
}

class ThreadReader {
public:
  ThreadReader(const Process* process, const Thread* thread, std::span<const Stack> stacks, SampleLog* log)
      : process_(*process), thread_(*thread), stacks_(stacks), log_(*log),
        labels_(process->categories.size() + 1, kNone<LabelSetId>) {}

  void readSamples(const Table& table) {
    const std::span<const double> stacks = table.column("stack");
    const std::span<const double> cpuDeltas = table.column("threadCPUDelta");
    // Before version 29 a weight was a duration.
    const bool hasDurations = !table.column("duration").empty() && table.column("weight").empty();
    const std::span<const double> weights = table.column(hasDurations ? "duration" : "weight");
    const bool areTicks = !hasDurations && isOneOf(table.weightType, {"", "samples"});
    const PlainVector<double> times = timesOf(table);
    for (size_t row = 0; row < stacks.size(); ++row) {
      const double weight = cellAt(weights, row).value_or(1);
      const double milliseconds = table.weightType == "bytes" ? 0 : weight * (areTicks ? process_.intervalMs : 1);
      addSample(indexAt(stacks, row), times, row, std::abs(milliseconds));
      if (table.weightType == "bytes") {
        log_.setValue(log_.metric("size", "bytes", MetricKind::Unknown), weight);
        continue;
      }
      if (!areTicks) {
        log_.setValue(log_.metric("time", "nanoseconds", MetricKind::Measured),
                      std::round(milliseconds * kNanosecondsInMs));
        continue;
      }
      log_.setTicks("time", weight, process_.intervalMs * kNanosecondsInMs);
      log_.setValue(log_.countMetric(), weight);
      if (const double delta = cellAt(cpuDeltas, row).value_or(0); delta > 0) setCpu(delta);
    }
  }

  // Those with a negative weight are frees.
  void readAllocations(const Table& table, std::string_view metric) {
    const std::span<const double> stacks = table.column("stack");
    const PlainVector<double> times = timesOf(table);
    for (size_t row = 0; row < stacks.size(); ++row) {
      const double bytes = cellAt(table.column("weight"), row).value_or(0);
      if (bytes < 0) log_.warnings().add("skipped-frees", "Frees of memory were left out. Allocations were read.");
      if (bytes <= 0) continue;
      addSample(indexAt(stacks, row), times, row, 0);
      log_.setValue(log_.metric(metric, "bytes", MetricKind::Unknown), bytes);
    }
  }

private:
  // The delta is what the thread used since its previous sample. On Windows it is in cycles.
  void setCpu(double delta) {
    const std::optional<double> factor = conversionFactor(process_.cpuUnit == "µs" ? "us" : process_.cpuUnit, "ns");
    if (process_.cpuUnit.empty()) return;
    log_.setValue(factor ? log_.metric("cpu", "nanoseconds", MetricKind::Sampled)
                         : log_.metric("cycles", "count", MetricKind::Sampled),
                  delta * factor.value_or(1));
  }

  void addSample(std::optional<size_t> stackRow, std::span<const double> times, size_t row, double milliseconds) {
    if (stackRow >= stacks_.size()) refuseMissingRow("stack", stackRow.value_or(0));
    const Stack stack = stackRow ? stacks_[*stackRow] : Stack{};
    const std::optional<Interval> time = cellAt(times, row).transform([&](double from) {
      const double to = std::min(from + milliseconds, cellAt(times, row + 1).value_or(INFINITY));
      const int64_t origin = wholeNanoseconds(process_.startMs * kNanosecondsInMs);
      return Interval{.from = origin + wholeNanoseconds(from * kNanosecondsInMs),
                      .to = origin + wholeNanoseconds(to * kNanosecondsInMs)};
    });
    log_.addSample(stack.id, labelsFor(stack.category), time);
  }

  LabelSetId labelsFor(std::optional<size_t> category) {
    const size_t index = std::min(category.value_or(SIZE_MAX), process_.categories.size());
    if (labels_[index] != kNone<LabelSetId>) return labels_[index];
    return labels_[index] =
               log_.labels({{"process", thread_.processName.empty() ? thread_.pid : thread_.processName},
                            {"pid", thread_.pid},
                            {"thread", trim(concat(thread_.name, ' ', thread_.tid))},
                            {"frame_category", index < process_.categories.size() ? process_.categories[index] : ""}});
  }

  const Process& process_;
  const Thread& thread_;
  std::span<const Stack> stacks_;
  SampleLog& log_;
  PlainVector<LabelSetId> labels_; // by category
};

} // namespace

void addSamples(const Process& process, SampleLog& log) {
  const std::vector<Stack> shared = stacksOf(process.shared, process, process.libraries, log.builder());
  for (const Thread& thread : process.threads) {
    const Tables& tables = thread.tables;
    const std::vector<Stack> own =
        stacksOf(tables, process, thread.libraries.empty() ? process.libraries : thread.libraries, log.builder());
    ThreadReader reader(&process, &thread, own.empty() ? shared : own, &log);
    reader.readSamples(tables[TableKind::Samples]);
    reader.readAllocations(tables[TableKind::JsAllocations], "alloc_space");
    reader.readAllocations(tables[TableKind::NativeAllocations], "alloc_native_bytes");
  }
}

} // namespace flamelet::firefox
