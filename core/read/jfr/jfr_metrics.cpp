#include "read/jfr/jfr_metrics.h"

#include "base/sort.h"
#include "model/sample_spans.h"
#include "text/quantities.h"

#include <numeric>

namespace flamelet::jfr {
namespace {

struct MetricRow {
  std::string_view name;
  std::string_view unit;
  MetricKind kind;
};

// One row for each Measure.
constexpr std::array<MetricRow, kMeasures> kMetricRows = {{
    {.name = "cpu", .unit = "nanoseconds", .kind = MetricKind::Sampled},
    {.name = "samples", .unit = "count", .kind = MetricKind::Sampled},
    {.name = "wall", .unit = "nanoseconds", .kind = MetricKind::Sampled},
    {.name = "wall samples", .unit = "count", .kind = MetricKind::Sampled},
    {.name = "native samples", .unit = "count", .kind = MetricKind::Sampled},
    {.name = "alloc_space", .unit = "bytes", .kind = MetricKind::Sampled},
    {.name = "alloc_tlab_bytes", .unit = "bytes", .kind = MetricKind::Sampled},
    {.name = "lock_time", .unit = "nanoseconds", .kind = MetricKind::Measured},
    {.name = "lock_count", .unit = "count", .kind = MetricKind::Measured},
    {.name = "park_time", .unit = "nanoseconds", .kind = MetricKind::Measured},
    {.name = "park_count", .unit = "count", .kind = MetricKind::Measured},
    {.name = "inuse_space", .unit = "bytes", .kind = MetricKind::Unknown},
    {.name = "inuse_objects", .unit = "count", .kind = MetricKind::Unknown},
    {.name = "alloc_native_bytes", .unit = "bytes", .kind = MetricKind::Unknown},
    {.name = "inuse_native_bytes", .unit = "bytes", .kind = MetricKind::Unknown},
}};

} // namespace

void Samples::set(Measure measure, double value, double period) {
  Values& own = valuesOf(measure);
  own.samples.push_back(idAt<SampleId>(log_.size() - 1));
  own.values.push_back(value);
  own.period = std::max(own.period, period);
}

void Samples::setAllocated(LabelSetId thread, double weight) {
  set(Measure::Allocated, weight);
  const size_t known = allocatingThreads_.size();
  if (allocatingThreads_.intern(thread) == known) {
    firstWeights_ += weight;
  } else {
    largestLaterWeight_ = std::max(largestLaterWeight_, weight);
  }
}

void Samples::setMalloc(uint64_t address, int64_t timeNs, double size) {
  blocks_.push_back(
      {.address = address, .timeNs = timeNs, .index = static_cast<uint32_t>(valuesOf(Measure::Malloc).values.size())});
  set(Measure::Malloc, size);
}

void Samples::forgetLiveObjects() {
  log_.warnings().add("earlier-live-objects",
                      "The live objects were listed more than once. Those of all but the last list were left out.",
                      valuesOf(Measure::LiveObjects).values.size());
  valuesOf(Measure::LiveObjects) = valuesOf(Measure::LiveBytes) = {};
}

// Events are not in the order of their times, so blocks are paired with their frees at the end. A recording made with
// `nofree` cannot say what is in use.
void Samples::settleFrees() {
  if (!std::ranges::contains(blocks_, kNone<uint32_t>, &BlockEvent::index)) return;
  valuesOf(Measure::MallocInUse) = valuesOf(Measure::Malloc);
  const std::span<double> inUse = valuesOf(Measure::MallocInUse).values;
  sortStably(blocks_, {}, [](const BlockEvent& event) { return std::pair(event.address, event.timeNs); });
  for (size_t next = 1; next < blocks_.size(); ++next) {
    const BlockEvent& block = blocks_[next - 1];
    if (block.index != kNone<uint32_t> && blocks_[next].address == block.address) inUse[block.index] = 0;
  }
}

// A sample's weight is all that its thread allocated since the one before, or since it started.
void Samples::warnOfEarlyAllocations() {
  const PlainVector<double>& weights = valuesOf(Measure::Allocated).values;
  if (firstWeights_ <= 4 * largestLaterWeight_ * static_cast<double>(allocatingThreads_.size())) return;
  const double share = firstWeights_ / std::accumulate(weights.begin(), weights.end(), 0.0);
  if (share < 0.1) return;
  log_.warnings().add("early-allocations",
                      concat(percentText(share),
                             " of alloc_space is in each thread's first sample, which includes what "
                             "the thread allocated before the recording. Choose a range that leaves out the start."));
}

Profile Samples::finish(int64_t endNs) && {
  settleFrees();
  warnOfEarlyAllocations();
  // TLAB events and allocation samples measure the same thing, so they are never added up.
  if (valuesOf(Measure::Allocated).values.empty())
    std::swap(valuesOf(Measure::Allocated), valuesOf(Measure::AllocatedInTlabs));
  for (size_t measure = 0; measure < kMeasures; ++measure) {
    const Values own = std::move(measures_[measure]);
    if (own.values.empty()) continue;
    const MetricRow& row = kMetricRows[measure];
    const size_t index = log_.metric(row.name, row.unit, row.kind);
    Metric& metric = log_.metrics()[index];
    metric.valuePerSample = own.period;
    metric.values.resize(log_.size());
    for (size_t at = 0; at < own.values.size(); ++at) metric.values[own.samples[at]] = own.values[at];
  }
  if (log_.metrics().empty()) log_.countMetric();
  Profile profile = std::move(log_).finishSinceEpoch(0, endNs);
  linkSamplesToSpans(profile);
  return profile;
}

} // namespace flamelet::jfr
