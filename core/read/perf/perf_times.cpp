#include "read/perf/perf_times.h"

#include "base/buckets.h"
#include "base/sort.h"

namespace flamelet::perf {
namespace {

// perf prints samples in the order of their times. With `--deltatime` they start at 0, and then often fail to rise.
bool areDeltas(const Column<SampleId, Interval>& times, const Buckets<SampleId>& series) {
  if (times[SampleId{0}].from != 0) return false;
  size_t steps = 0;
  size_t rises = 0;
  for (size_t index = 0; index < series.size(); ++index) {
    const std::span<const SampleId> samples = series[index];
    for (size_t next = 1; next < samples.size(); ++next, ++steps)
      rises += times[samples[next]].from > times[samples[next - 1]].from ? 1 : 0;
  }
  return rises * 5 < steps * 4;
}

void sumDeltas(Column<SampleId, Interval>& times) {
  constexpr int64_t kLatest = INT64_MAX / 4;
  int64_t clock = 0;
  for (Interval& time : times) time.from = time.to = clock = std::min(clock + time.from, kLatest);
}

} // namespace

// A sample lasts until its thread's next, unless that is so late that the thread must have been off the CPU between
// them; then it lasts as long as its event's samples usually do.
void settleTimes(SampleLog& log, const Column<SampleId, Series>& seriesOf,
                 std::span<const std::optional<size_t>> periods) {
  Column<SampleId, Interval>& times = log.times();
  Buckets<SampleId> series(std::ranges::max_element(seriesOf, {}, &Series::id)->id + 1, times.ids(),
                           [&](SampleId sample) { return seriesOf[sample].id; });
  if (areDeltas(times, series)) sumDeltas(times);
  std::vector<std::vector<int64_t>> gaps(periods.size());
  for (size_t index = 0; index < series.size(); ++index) {
    const std::span<SampleId> samples = series[index];
    sortStably(samples, {}, [&](SampleId sample) { return times[sample].from; });
    for (size_t next = 1; next < samples.size(); ++next) {
      Interval& time = times[samples[next - 1]];
      time.to = times[samples[next]].from;
      gaps[seriesOf[samples[next]].event].push_back(time.length());
    }
  }
  for (std::vector<int64_t>& lengths : gaps) sortStably(lengths);
  for (const SampleId sample : times.ids()) {
    const uint32_t event = seriesOf[sample].event;
    int64_t usual = gaps[event].empty() ? 0 : gaps[event][(gaps[event].size() - 1) / 2];
    if (const std::optional<size_t> metric = periods[event];
        metric && indexOf(sample) < log.metrics()[*metric].values.size())
      usual = wholeNanoseconds(log.metrics()[*metric].values[sample]);
    Interval& time = times[sample];
    if (time.length() == 0 || time.length() > usual + (usual / 2)) time.to = time.from + usual;
  }
}

} // namespace flamelet::perf
