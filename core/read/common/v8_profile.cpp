#include "read/common/v8_profile.h"

#include "base/buckets.h"
#include "base/numbers.h"
#include "base/sort.h"
#include "base/text.h"
#include "read/common/json_profile_reader.h"

#include <cmath>

namespace flamelet::v8 {
namespace {

void sortByTime(Ticks& ticks) {
  if (std::ranges::is_sorted(ticks.microseconds)) return;
  Column<SampleId, SampleId> order;
  order.reserve(ticks.nodes.size());
  for (const SampleId tick : ticks.nodes.ids()) order.add(tick);
  sortStably(order, {}, [&](SampleId tick) { return ticks.microseconds[tick]; });
  const auto reorder = [&](auto& column) {
    const auto old = column;
    for (const SampleId tick : column.ids()) column[tick] = old[order[tick]];
  };
  reorder(ticks.microseconds);
  reorder(ticks.nodes);
  reorder(ticks.lines);
  reorder(ticks.weights);
}

// Replaces each tick's time with its length, and returns the intervals.
Column<SampleId, Interval> turnIntoLengths(Column<SampleId, double>& microseconds, std::optional<double> end) {
  const double last = *(microseconds.end() - 1);
  double lastLength = std::max(end.value_or(last) - last, 0.0);
  if (microseconds.size() > 1) {
    const double mean = std::round((last - *microseconds.begin()) / static_cast<double>(microseconds.size() - 1));
    lastLength = end ? std::min(lastLength, mean) : mean;
  }
  Column<SampleId, Interval> times;
  times.reserve(microseconds.size());
  for (double* from = microseconds.begin(); from != microseconds.end(); ++from) {
    const double to = from + 1 == microseconds.end() ? last + lastLength : from[1];
    times.add({wholeNanoseconds(*from * 1e3), wholeNanoseconds(to * 1e3)});
    *from = to - *from;
  }
  return times;
}

} // namespace

// The shorter keys are those of a trace's `stackFrames`.
void Node::set(std::string_view key, std::string_view text, int firstLine) {
  if (simd::is(key, "id")) id = text;
  if (simd::is(key, "parent")) parent = text;
  if (simd::is(key, "functionName") || simd::is(key, "name")) name = text;
  if (simd::is(key, "url")) url = text;
  if (simd::is(key, "lineNumber")) line = placeNumber(text, firstLine);
  if (simd::is(key, "columnNumber")) column = placeNumber(text, firstLine);
  if (simd::is(key, "hitCount")) hits = numberOf(key, text);
}

FrameId Node::frameIn(SampleLog& log) const {
  if (isOneOf(name, {"(root)", "[root]"})) return kNone<FrameId>;
  return log.placedFrame(name, url, line, column, PlaceOf::Declaration);
}

Node readNode(json::value object) {
  Node node;
  const auto setScalar = [&](const std::string_view& key, const JsonField& value) {
    if (value.isScalar()) node.set(key, scalarText(value));
  };
  eachField(object, [&](const std::string_view& key, const JsonField& value) {
    if (simd::is(key, "callFrame")) return eachField(value, setScalar);
    if (simd::is(key, "children"))
      return eachItem(value, [&](json::value child) { node.children.emplace_back(scalarText(child)); });
    if (!simd::is(key, "positionTicks")) return setScalar(key, value);
    eachItem(value, [&](json::value item) {
      LineTicks& line = node.lines.emplace_back();
      eachField(item, [&](const std::string_view& member, const JsonField& number) {
        if (simd::is(member, "line")) line.line = placeNumber(scalarText(number), 1);
        if (simd::is(member, "ticks")) line.ticks = std::max(numberOf(member, scalarText(number)), 0.0);
      });
    });
  });
  return node;
}

StringId Tree::refer(std::string_view id) {
  const std::optional<uint64_t> number = id.size() < 10 && !id.starts_with('0') ? parseUnsigned(id) : std::nullopt;
  return number ? refer(static_cast<int32_t>(*number)) : intern(id);
}

StringId Tree::intern(std::string_view id) {
  const StringId node = ids_.intern(withoutZeroFraction(id));
  if (indexOf(node) == entries_.size()) entries_.add({});
  return node;
}

void Tree::referAll(std::span<const int32_t> ids, Column<SampleId, StringId>& nodes) {
  for (const int32_t id : ids) {
    const StringId known = indexOf(id) < idOfNumber_.size() ? idOfNumber_[indexOf(id)] : StringId::Empty;
    nodes.add(known == StringId::Empty ? refer(id) : known);
  }
}

StringId Tree::refer(int32_t id) {
  const auto number = static_cast<uint32_t>(id);
  if (number < idOfNumber_.size() && idOfNumber_[number] != StringId::Empty) return idOfNumber_[number];
  const StringId node = intern(std::to_string(id));
  // V8 numbers its nodes from 1. Ids that are far apart are not cached.
  if (number >= 2 * ids_.size()) return node;
  if (number >= idOfNumber_.size()) idOfNumber_.resize(number + 1);
  return idOfNumber_[number] = node;
}

void Tree::add(const Node& node, SampleLog& log) {
  const StringId id = refer(node.id);
  const StringId parent = node.parent.empty() ? StringId::Empty : refer(node.parent);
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

void Tree::dealLines(Ticks& ticks) const {
  if (lines_.empty()) return;
  ticks.lines.resize(ticks.nodes.size());
  const Buckets<SampleId> ticksOfNode(entries_.size(), ticks.nodes.ids(),
                                      [&](SampleId tick) { return indexOf(ticks.nodes[tick]); });
  const auto shortnessOf = [&](SampleId tick) {
    const auto next = idAt<SampleId>(indexOf(tick) + 1);
    return indexOf(next) < ticks.nodes.size() ? ticks.microseconds[tick] - ticks.microseconds[next] : 0;
  };
  using Ranked = std::pair<double, uint32_t>;
  std::vector<Ranked> seats;
  std::vector<Ranked> own;
  for (const StringId node : entries_.ids()) {
    const auto lines = std::span(lines_).subspan(entries_[node].firstLine, entries_[node].lineCount);
    if (lines.empty() || lines.back().ticks <= 0) continue;
    // Each line gets samples of every length, and the longest go to the hottest, so a stall makes no cold line hot.
    own.clear();
    for (const SampleId tick : ticksOfNode[indexOf(node)])
      own.emplace_back(lines.size() > 1 ? shortnessOf(tick) : 0, indexOf(tick));
    seats.clear();
    for (const auto& [line, sum] : lines) {
      const auto upTo = static_cast<size_t>(std::nearbyint(sum / lines.back().ticks * static_cast<double>(own.size())));
      for (size_t seat = 0, count = upTo - seats.size(); seat < count; ++seat)
        seats.emplace_back((static_cast<double>(seat) + 0.5) / static_cast<double>(count), line);
    }
    sortStably(own);
    sortStably(seats);
    for (size_t at = 0; at < own.size(); ++at) {
      if (uint32_t& line = ticks.lines[idAt<SampleId>(own[at].second)]; line == 0) line = seats[at].second;
    }
  }
}

Column<SampleId, StackId> Tree::stacksOf(const Ticks& ticks, SampleLog& log) {
  // Each node remembers its last line's stack, in a column that is small enough for the CPU's cache.
  struct Known {
    StackId stack = kNone<StackId>;
    uint32_t line = 0;
  };
  Column<StringId, Known> known(entries_.size());
  Column<SampleId, StackId> stacks;
  stacks.reserve(ticks.nodes.size());
  for (const SampleId tick : ticks.nodes.ids()) {
    const uint32_t line = ticks.lines.empty() ? 0 : ticks.lines[tick];
    Known& last = known[ticks.nodes[tick]];
    if (last.stack == kNone<StackId> || last.line != line)
      last = {.stack = stackAtLine(ticks.nodes[tick], line, log), .line = line};
    stacks.add(last.stack);
  }
  return stacks;
}

StackId Tree::stackOf(StringId node, SampleLog& log) {
  if (entries_[node].stack != kNone<StackId>) return entries_[node].stack;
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

void addTicks(Ticks ticks, std::optional<double> end, Tree& tree, LabelSetId labels, SampleLog& log) {
  const size_t time = timeMetric(log);
  const size_t count = log.countMetric();
  const size_t size = ticks.nodes.size();
  if (size == 0) return;
  sortByTime(ticks);
  tree.dealLines(ticks);
  Column<SampleId, StackId> stacks = tree.stacksOf(ticks, log);
  ticks.nodes = {};
  ticks.lines = {};
  Column<SampleId, Interval> times = turnIntoLengths(ticks.microseconds, end);
  const size_t first = log.size();
  log.addSamples(std::move(stacks), labels, std::move(times));
  log.setValues(time, std::move(ticks.microseconds));
  log.setValues(count, Column<SampleId, double>(size, 1));
  for (const SampleId tick : ticks.weights.ids()) {
    Column<SampleId, double>& values = log.metrics()[ticks.weights[tick].metric].values;
    values.resize(first + indexOf(tick));
    values.add(ticks.weights[tick].value);
  }
}

Column<SampleId, double> timesOf(Column<SampleId, double> deltas, size_t count, double& clock, Warnings& warnings) {
  if (deltas.size() < count)
    warnings.add("missing-times",
                 "Some samples have no entry in timeDeltas. They were counted, with a duration of zero.",
                 count - deltas.size());
  deltas.resize(count);
  for (double& delta : deltas) delta = clock += delta;
  return deltas;
}

} // namespace flamelet::v8
