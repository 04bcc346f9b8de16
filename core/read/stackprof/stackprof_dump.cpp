#include "read/stackprof/stackprof_dump.h"

#include "base/bad_input.h"
#include "base/text.h"
#include "read/common/call_graph.h"

#include <cmath>

namespace flamelet::stackprof {
namespace {

FrameId frameOf(const Dump& dump, WordId id, uint32_t line, SampleLog& log) {
  if (dump.frames[id].function == kNone<FunctionId>)
    throw BadInput(concat("stackprof's JSON is damaged: frame ", dump.words[id], " is used but not defined."));
  return log.builder().frame({.function = dump.frames[id].function, .line = line});
}

void addStacks(const Dump& dump, size_t metric, SampleLog& log) {
  struct Run {
    StackId stack;
    double count;
  };
  PlainVector<Run> runs;
  double samples = 0;
  for (size_t at = 0; at < dump.raw.size();) {
    const uint64_t depth = dump.words[dump.raw[at++]];
    if (depth >= dump.raw.size() - at) throw BadInput("stackprof's JSON is damaged: \"raw\" ends inside a stack.");
    StackId stack = kRoot<StackId>;
    for (const size_t end = at + static_cast<size_t>(depth); at < end; ++at) {
      const uint32_t line = dump.rawLines.size() == dump.raw.size() ? dump.rawLines[at] : 0;
      stack = log.builder().stacks().child(stack, frameOf(dump, dump.raw[at], line, log));
    }
    runs.push_back({.stack = stack, .count = static_cast<double>(dump.words[dump.raw[at++]])});
    samples += runs.back().count;
  }
  const bool hasTimes = samples == static_cast<double>(dump.deltas.size());
  // After a longer gap than the kernel's slowest tick, the program was not being sampled.
  const double longestNs = 1.5 * std::max(dump.interval * 1000, 10e6);
  double clockNs = 0;
  for (const Run& run : runs) {
    if (!hasTimes) {
      log.addSample(run.stack, kRoot<LabelSetId>);
      log.setValue(metric, run.count);
    }
    for (auto left = hasTimes ? static_cast<size_t>(run.count) : 0; left > 0; --left) {
      // A sample stands for the time before it.
      const double gapNs = dump.deltas[log.size()] * 1000;
      clockNs += gapNs;
      log.addSample(
          run.stack, kRoot<LabelSetId>,
          Interval{.from = wholeNanoseconds(clockNs - std::min(gapNs, longestNs)), .to = wholeNanoseconds(clockNs)});
      log.setValue(metric, 1);
    }
  }
}

void addEdges(const Dump& dump, size_t metric, SampleLog& log) {
  CallGraph graph(&log);
  for (size_t count = 0; count < dump.frames.size(); ++count) graph.allowAsRoot(graph.addVertex());
  for (const WordId id : dump.frames.ids()) {
    const FrameEntry& entry = dump.frames[id];
    const auto add = [&](uint32_t line, VertexId callee, double samples) {
      const Outlet outlet{.from = idAt<VertexId>(indexOf(id)), .frame = frameOf(dump, id, line, log), .callee = callee};
      graph.add(graph.outlet(outlet), metric, std::round(samples));
    };
    double unplaced = entry.self;
    for (const auto& [line, samples] : entry.selfByLine) {
      add(line, kNone<VertexId>, std::min(samples, unplaced));
      unplaced -= std::min(samples, unplaced);
    }
    if (unplaced != 0) add(0, kNone<VertexId>, unplaced);
    for (const auto& [callee, samples] : entry.edges) add(0, idAt<VertexId>(indexOf(callee)), samples);
  }
  graph.addSamples();
}

} // namespace

Profile profileFrom(Dump dump, SampleLog log) {
  dump.frames.resize(dump.words.size());
  const size_t samples = log.countMetric();
  (dump.raw.empty() ? addEdges : addStacks)(dump, samples, log);
  // In object mode it counts the allocations between samples as missed.
  if (dump.mode != "object")
    log.warnings().add("missed-samples", "stackprof missed samples, which are in no total.",
                       static_cast<uint64_t>(std::clamp(dump.missedSamples, 0.0, 1e15)));
  // A CPU timer fires no more often than the kernel's tick, whatever the interval, so those samples are only counted.
  if (const bool isWall = dump.mode == "wall"; dump.interval >= 1 && (isWall || dump.mode == "object")) {
    const size_t index = isWall ? log.metric("wall", "nanoseconds", MetricKind::Sampled)
                                : log.metric("alloc_objects", "count", MetricKind::Sampled);
    Metric& scaled = log.metrics()[index];
    scaled.valuePerSample = dump.interval * (isWall ? 1000 : 1);
    scaled.isTreeEstimated = log.metrics()[samples].isTreeEstimated;
    for (const double count : log.metrics()[samples].values) scaled.values.add(count * scaled.valuePerSample);
  }
  const size_t defaultMetric = log.metrics().size() - 1;
  return std::move(log).finish(defaultMetric, !dump.raw.empty());
}

} // namespace flamelet::stackprof
