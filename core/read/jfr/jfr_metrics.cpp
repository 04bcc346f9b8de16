#include "read/jfr/jfr_metrics.h"

#include "base/sort.h"
#include "model/sample_spans.h"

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

Metric* Samples::find(Measure measure) {
  const std::optional<size_t> index = metrics_[static_cast<size_t>(measure)];
  return index ? &log_.metrics()[*index] : nullptr;
}

void Samples::set(Measure measure, double value, double period) {
  std::optional<size_t>& index = metrics_[static_cast<size_t>(measure)];
  const MetricRow& row = kMetricRows[static_cast<size_t>(measure)];
  if (!index) index = log_.metric(row.name, row.unit, row.kind);
  double& longest = log_.metrics()[*index].valuePerSample;
  longest = std::max(longest, period);
  log_.setValue(*index, value);
}

void Samples::setMalloc(uint64_t address, int64_t timeNs, double size) {
  set(Measure::Malloc, size);
  set(Measure::MallocInUse, size);
  blocks_.push_back({.address = address, .timeNs = timeNs, .sample = idAt<SampleId>(log_.size() - 1)});
}

void Samples::forgetLiveObjects() {
  Metric* const objects = find(Measure::LiveObjects);
  Metric* const bytes = find(Measure::LiveBytes);
  uint64_t forgotten = 0;
  for (; objects != nullptr && firstLive_ < objects->values.size(); ++firstLive_) {
    const auto sample = idAt<SampleId>(firstLive_);
    forgotten += std::exchange(objects->values[sample], 0) == 0 ? 0 : 1;
    if (bytes != nullptr && firstLive_ < bytes->values.size()) bytes->values[sample] = 0;
  }
  log_.warnings().add("earlier-live-objects",
                      "The live objects were listed more than once. Those of all but the last list were left out.",
                      forgotten);
}

// Events are not in the order of their times, so blocks are paired with their frees at the end.
void Samples::settleFrees() {
  Metric* const inUse = find(Measure::MallocInUse);
  if (inUse == nullptr) return;
  sortStably(blocks_, {}, [](const BlockEvent& event) { return std::pair(event.address, event.timeNs); });
  for (size_t next = 1; next < blocks_.size(); ++next) {
    const BlockEvent& block = blocks_[next - 1];
    if (block.sample != kNone<SampleId> && blocks_[next].address == block.address) inUse->values[block.sample] = 0;
  }
  // A recording made with `nofree` cannot say what is in use.
  if (!std::ranges::contains(blocks_, kNone<SampleId>, &BlockEvent::sample))
    metrics_[static_cast<size_t>(Measure::MallocInUse)].reset();
}

Profile Samples::finish(int64_t endNs) && {
  settleFrees();
  // TLAB events and allocation samples measure the same thing, so they are never added up.
  if (Metric* const tlabs = find(Measure::AllocatedInTlabs); tlabs != nullptr && find(Measure::Allocated) == nullptr)
    tlabs->name = kMetricRows[static_cast<size_t>(Measure::Allocated)].name;
  std::vector<Metric> listed;
  for (const std::optional<size_t> index : metrics_) {
    if (index) listed.push_back(std::move(log_.metrics()[*index]));
  }
  if (listed.empty()) listed.push_back({.name = "samples", .unit = "count"});
  log_.metrics() = std::move(listed);
  Profile profile = std::move(log_).finishSinceEpoch(0, endNs);
  linkSamplesToSpans(profile);
  return profile;
}

} // namespace flamelet::jfr
