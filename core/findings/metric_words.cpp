#include "findings/metric_words.h"

#include "base/glob_table.h"
#include "base/units.h"

#include <array>

namespace flamelet {

MetricWords wordsOf(const Metric& metric) {
  using enum MetricSubject;
  struct Row {
    std::string_view names;
    MetricWords inTime; // if the unit is one of time
    MetricWords otherwise;
  };
  static constexpr std::array kRows = {
      Row{"delay|*off*cpu*|block|blocked*|lock*|*_lock*|contention*|sched:*",
          {"accounts for", "waiting time", Waiting},
          {"accounts for", "waits", Waiting}},
      Row{"park_*", {"accounts for", "parked time", Waiting}, {"accounts for", "parks", Waiting}},
      Row{"cpu|cpu_time|cpu-time|cpu-clock*|task-clock*", {"uses", "CPU time", Cpu}, {"has", "CPU samples", Cpu}},
      Row{"*samples|before|after", {"takes", "time", Time}, {"has", "samples", Time}},
      Row{"cycles*|cpu-cycles*|cpu/cycles*", {}, {"uses", "CPU cycles", Cpu}},
      Row{"instructions*|Ir", {}, {"runs", "instructions", Cpu}},
      Row{"wall*", {"takes", "wall time", Time}, {"has", "samples", Time}},
      Row{"goroutine*", {}, {"holds", "goroutines", Threads}},
      Row{"threads", {}, {"holds", "threads", Threads}},
      Row{"calls", {}, {"accounts for", "calls", Other}},
      Row{"threadcreate", {}, {"created", "threads", Other}},
      Row{"alloc_space|alloc_size|alloc*bytes", {}, {"accounts for", "allocated bytes", Other}},
      Row{"alloc*", {}, {"accounts for", "allocations", Other}},
      Row{"inuse_space|inuse*bytes|space", {}, {"holds", "bytes in use", Other}},
      Row{"inuse_objects|objects", {}, {"holds", "objects in use", Other}},
  };
  const Dimension dimension = scaleOf(metric.unit).dimension;
  if (metric.isUnitAssumed && dimension == Dimension::Size) return {.verb = "accounts for", .noun = "bytes"};
  for (const Row& row : kRows) {
    const MetricWords& words = dimension == Dimension::Time ? row.inTime : row.otherwise;
    if (!words.noun.empty() && matchesAny(metric.name, row.names)) return words;
  }
  if (dimension == Dimension::Time) return {.verb = "takes", .noun = "time", .subject = Time};
  return {.verb = "accounts for",
          .noun = metric.name.empty() || metric.name == "value" ? "total" : std::string_view(metric.name),
          .subject = metric.kind == MetricKind::Sampled ? Time : Other};
}

} // namespace flamelet
