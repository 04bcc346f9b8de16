#include "read/trace_event/trace_event_samples.h"

#include "base/sort.h"
#include "base/text.h"
#include "read/common/json_profile_reader.h"

namespace flamelet::trace_event {

void TraceEventSamples::readPart(std::string_view key, uint32_t thread, std::optional<double> microseconds,
                                 bool isAtStart, json::value data, SampleLog& log) {
  const size_t index = indexOf(keys_.intern(key)) - 1;
  if (index == profiles_.size()) profiles_.push_back({.thread = thread});
  Pieces& profile = profiles_[index];
  Chunk chunk{.loggedAt = microseconds.value_or(0)};
  const auto readMember = [&](std::string_view name, json::value value) {
    if (name == "nodes") eachItem(value, [&](json::value node) { profile.tree.add(v8::readNode(node), log); });
    if (name == "samples")
      eachItem(value, [&](json::value id) { chunk.samples.push_back(profile.tree.refer(scalarText(id))); });
    if (name == "timeDeltas")
      eachItem(value, [&](json::value delta) { chunk.deltas.add(numberOf(name, scalarText(delta))); });
    if (name == "lines")
      eachItem(value, [&](json::value line) { chunk.lines.push_back(placeNumber(scalarText(line), 1)); });
    if (name != "startTime") return;
    // Only the Profile event has the profiled thread's id. ProfileChunk events come from the profiler's thread.
    profile.start = numberOf(name, scalarText(value));
    profile.thread = thread;
  };
  eachField(data, [&](std::string_view name, json::value value) {
    if (name == "cpuProfile") return eachField(value, readMember);
    readMember(name, value);
  });
  // `startTime` is on V8's clock, which need not be the trace's.
  if (isAtStart && microseconds.value_or(0) != 0) profile.start = microseconds;
  if (isAtStart) profile.thread = thread;
  profile.chunks.push_back(std::move(chunk));
}

void TraceEventSamples::readFrames(json::value frames, SampleLog& log) {
  eachField(frames, [&](std::string_view id, json::value frame) {
    v8::Node node = v8::readNode(frame);
    node.id = id;
    frames_.add(node, log);
  });
}

void TraceEventSamples::addSample(uint32_t thread, std::string_view frame, double microseconds,
                                  std::string_view counter, double weight) {
  if (thread >= loose_.size()) loose_.resize(thread + 1);
  hasWeights_ |= weight != 1;
  loose_[thread].nodes.add(frames_.refer(frame));
  loose_[thread].microseconds.add(microseconds);
  loose_[thread].weights.add({.metric = indexOf(counters_.intern(counter)), .value = weight});
}

std::optional<size_t> TraceEventSamples::addTo(SampleLog& log, std::span<const LabelSetId> labelsOfThread,
                                               double origin) {
  for (Pieces& profile : profiles_) {
    sortStably(profile.chunks, {}, &Chunk::loggedAt);
    double clock = profile.start.value_or(profile.chunks.front().loggedAt) - origin;
    v8::Ticks ticks;
    for (Chunk& chunk : profile.chunks) {
      ticks.microseconds.append(v8::timesOf(std::move(chunk.deltas), chunk.samples.size(), clock, log.warnings()));
      for (size_t index = 0; index < chunk.samples.size(); ++index) {
        ticks.nodes.add(chunk.samples[index]);
        ticks.lines.add(chunk.lines.size() == chunk.samples.size() ? chunk.lines[index] : 0);
      }
    }
    v8::addTicks(std::move(ticks), std::nullopt, profile.tree, labelsOfThread[profile.thread], log);
  }
  std::optional<size_t> firstWeights;
  for (size_t thread = 0; thread < loose_.size(); ++thread) {
    for (double& time : loose_[thread].microseconds) time -= origin;
    if (!hasWeights_) loose_[thread].weights = {};
    for (v8::Ticks::Weight& weight : loose_[thread].weights) {
      const std::string_view counter = counters_[idAt<StringId>(weight.metric)];
      const bool isTaken = isOneOf(counter, {"", "time", "samples", "duration"});
      weight.metric = static_cast<uint32_t>(log.metric(isTaken ? "weight" : counter, "count", MetricKind::Sampled));
      firstWeights = firstWeights.value_or(weight.metric);
      if (firstWeights == weight.metric) continue;
      log.warnings().add("several-counters", [&] {
        return concat("Samples that count something else than the first are in metrics of their own, such as ",
                      excerpt(counter), ".");
      });
    }
    v8::addTicks(std::move(loose_[thread]), std::nullopt, frames_, labelsOfThread[thread], log);
  }
  return firstWeights;
}

} // namespace flamelet::trace_event
