#include "read/common/v8_profile.h"

#include "base/buckets.h"
#include "base/sort.h"
#include "base/text.h"
#include "read/common/json_profile_reader.h"

#include <cmath>

namespace flamelet::v8 {
// The shorter keys are those of a trace's `stackFrames`.
void Node::set(std::string_view key, std::string_view text, int firstLine) {
  if (key == "id") id = text;
  if (key == "parent") parent = text;
  if (key == "functionName" || key == "name") name = text;
  if (key == "url") url = text;
  if (key == "lineNumber") line = placeNumber(text, firstLine);
  if (key == "columnNumber") column = placeNumber(text, firstLine);
  if (key == "hitCount") hits = numberOf(key, text);
}

FrameId Node::frameIn(SampleLog& log) const {
  if (isOneOf(name, {"(root)", "[root]"})) return kNone<FrameId>;
  return log.placedFrame(name, url, line, column, PlaceOf::Declaration);
}

Node readNode(json::value object) {
  Node node;
  const auto setScalar = [&](std::string_view key, json::value value) {
    if (value.is_scalar()) node.set(key, scalarText(value));
  };
  eachField(object, [&](std::string_view key, json::value value) {
    if (key == "callFrame") return eachField(value, setScalar);
    if (key == "children")
      return eachItem(value, [&](json::value child) { node.children.emplace_back(scalarText(child)); });
    if (key != "positionTicks") return setScalar(key, value);
    eachItem(value, [&](json::value item) {
      LineTicks& line = node.lines.emplace_back();
      eachField(item, [&](std::string_view member, json::value number) {
        if (member == "line") line.line = placeNumber(scalarText(number), 1);
        if (member == "ticks") line.ticks = std::max(numberOf(member, scalarText(number)), 0.0);
      });
    });
  });
  return node;
}

StringId Tree::refer(std::string_view id) {
  const StringId node = ids_.intern(withoutZeroFraction(id));
  entries_.resize(ids_.size());
  return node;
}

void Tree::add(const Node& node, SampleLog& log) {
  const StringId id = refer(node.id);
  const StringId parent = refer(node.parent);
  if (id == StringId::Empty || entries_[id].isDefined)
    return log.warnings().add("duplicate-nodes", "Nodes with a missing or duplicate id were skipped.");
  for (const std::string& name : node.children) {
    const StringId child = refer(name);
    entries_[child].parent = id;
  }
  Entry& entry = entries_[id];
  entry.isDefined = true;
  entry.hits = node.hits;
  if (parent != StringId::Empty) entry.parent = parent;
  entry.frame = node.frameIn(log);
  entry.firstLine = static_cast<uint32_t>(lines_.size());
  entry.lineCount = static_cast<uint32_t>(node.lines.size());
  double sum = 0;
  for (const auto& [line, ticks] : node.lines) lines_.push_back({.line = line, .ticks = sum += ticks});
}

StackId Tree::stackAtLine(StringId node, uint32_t line, SampleLog& log) {
  const StackId stack = stackOf(node, log);
  if (line == 0 || entries_[node].frame == kNone<FrameId>) return stack;
  Frame frame = log.builder().frameAt(entries_[node].frame);
  // A line before the function is of code that was inlined into it, perhaps from another script.
  if (frame.line == 0 || line < frame.line) return stack;
  frame.runningLine = line;
  return log.builder().stacks().child(entries_[node].caller, log.builder().frame(frame));
}

void Tree::dealLines(std::span<Tick> ticks) const {
  if (lines_.empty()) return;
  const Buckets<uint32_t> ticksOfNode(entries_.size(), idRange<uint32_t>(0, ticks.size()),
                                      [&](uint32_t tick) { return indexOf(ticks[tick].node); });
  const auto shortnessOf = [&](uint32_t tick) {
    return tick + 1 < ticks.size() ? ticks[tick].microseconds - ticks[tick + 1].microseconds : 0;
  };
  std::vector<std::pair<double, uint32_t>> seats;
  for (const StringId node : entries_.ids()) {
    const auto lines = std::span(lines_).subspan(entries_[node].firstLine, entries_[node].lineCount);
    if (lines.empty() || lines.back().ticks <= 0) continue;
    std::vector<uint32_t> own(ticksOfNode[indexOf(node)].begin(), ticksOfNode[indexOf(node)].end());
    seats.clear();
    for (const auto& [line, sum] : lines) {
      const auto upTo = static_cast<size_t>(std::nearbyint(sum / lines.back().ticks * static_cast<double>(own.size())));
      for (size_t seat = 0, count = upTo - seats.size(); seat < count; ++seat)
        seats.emplace_back((static_cast<double>(seat) + 0.5) / static_cast<double>(count), line);
    }
    // Each line gets samples of every length, and the longest go to the hottest, so a stall makes no cold line hot.
    if (lines.size() > 1) sortStably(own, {}, shortnessOf);
    sortStably(seats);
    for (size_t at = 0; at < own.size(); ++at) {
      if (ticks[own[at]].line == 0) ticks[own[at]].line = seats[at].second;
    }
  }
}

StackId Tree::stackOf(StringId node, SampleLog& log) {
  std::vector<StringId> unplaced;
  StringId at = node;
  // Marks each node as a root on the way up, so that the walk ends at a cycle.
  for (; entries_[at].stack == kNone<StackId>; at = entries_[at].parent) {
    entries_[at].stack = kRoot<StackId>;
    unplaced.push_back(at);
  }
  const bool isCycle = std::ranges::find(unplaced, at) != unplaced.end();
  StackId stack = entries_[at].stack;
  for (const StringId id : unplaced | std::views::reverse) {
    Entry& entry = entries_[id];
    if (!entry.isDefined || (isCycle && id == at)) {
      log.warnings().add("broken-nodes", [&] {
        return concat("Stacks were truncated at nodes that are undefined or form a cycle, first ", excerpt(ids_[id]),
                      ".");
      });
    }
    entry.caller = stack;
    if (entry.frame != kNone<FrameId>) stack = log.builder().stacks().child(stack, entry.frame);
    entry.stack = stack;
  }
  return stack;
}

void Tree::addHitCounts(SampleLog& log) {
  const size_t metric = log.countMetric();
  for (const StringId node : entries_.ids()) {
    const Entry entry = entries_[node];
    double added = 0;
    const auto addUpTo = [&](double hits, uint32_t line) {
      if (hits == added) return;
      log.addSample(stackAtLine(node, line, log), kRoot<LabelSetId>);
      log.setValue(metric, hits - added);
      added = hits;
    };
    for (const auto& [line, ticks] : std::span(lines_).subspan(entry.firstLine, entry.lineCount))
      addUpTo(std::min(ticks, entry.hits), line);
    addUpTo(entry.hits, 0);
  }
}

size_t timeMetric(SampleLog& log) { return log.metric("time", "microseconds", MetricKind::Sampled); }

void addTicks(std::vector<Tick> ticks, std::optional<double> end, Tree& tree, LabelSetId labels, SampleLog& log) {
  const size_t time = timeMetric(log);
  const size_t count = log.countMetric();
  if (ticks.empty()) return;
  sortStably(ticks, {}, &Tick::microseconds);
  tree.dealLines(ticks);
  const double last = ticks.back().microseconds;
  double lastLength = std::max(end.value_or(last) - last, 0.0);
  if (ticks.size() > 1) {
    const double mean = std::round((last - ticks.front().microseconds) / static_cast<double>(ticks.size() - 1));
    lastLength = end ? std::min(lastLength, mean) : mean;
  }
  for (size_t index = 0; index < ticks.size(); ++index) {
    const double from = ticks[index].microseconds;
    const double to = index + 1 < ticks.size() ? ticks[index + 1].microseconds : last + lastLength;
    log.addSample(tree.stackAtLine(ticks[index].node, ticks[index].line, log), labels,
                  Interval{wholeNanoseconds(from * 1e3), wholeNanoseconds(to * 1e3)});
    log.setValue(time, to - from);
    log.setValue(count, 1);
    if (ticks[index].weightMetric != UINT32_MAX) log.setValue(ticks[index].weightMetric, ticks[index].weight);
  }
}

std::vector<Tick> ticksOf(std::span<const StringId> samples, std::span<const double> deltas, double& clock,
                          Warnings& warnings) {
  if (deltas.size() < samples.size())
    warnings.add("missing-times",
                 "Some samples have no entry in timeDeltas. They were counted, with a duration of zero.",
                 samples.size() - deltas.size());
  std::vector<Tick> ticks;
  for (size_t index = 0; index < samples.size(); ++index) {
    clock += index < deltas.size() ? deltas[index] : 0;
    ticks.push_back({.node = samples[index], .microseconds = clock});
  }
  return ticks;
}

} // namespace flamelet::v8
