#pragma once

#include "read/common/sample_log.h"
#include "json/json_values.h"

// V8's CPU profiles, which a .cpuprofile holds whole and a trace holds in pieces.
namespace flamelet::v8 {

// How many of a node's own samples were on one line.
struct LineTicks {
  uint32_t line = 0;
  double ticks = 0;
};

struct Node {
  std::string id;
  std::string parent;
  std::vector<std::string> children;
  std::string name;
  std::string url;
  uint32_t line = 0;
  uint32_t column = 0;
  double hits = 0;
  std::vector<LineTicks> lines;

  // `firstLine` is what lines and columns count from.
  void set(std::string_view key, std::string_view text, int firstLine = 0);
  // None for the root.
  FrameId frameIn(SampleLog& log) const;
};

Node readNode(json::value object);

// A profile may have tens of millions of ticks, so these columns are handed on to it and not copied.
struct Ticks {
  // A weight of its own, in a metric other than time.
  struct Weight {
    uint32_t metric = 0;
    double value = 0;
  };

  Column<SampleId, StringId> nodes;
  Column<SampleId, double> microseconds;
  Column<SampleId, uint32_t> lines; // those that were running, or 0; empty if none is known
  Column<SampleId, Weight> weights; // empty if they have none
};

// A tree whose nodes come in any order, and name their parents or their children.
class Tree {
public:
  void add(const Node& node, SampleLog& log);
  // Interns a node's id. The node itself may be added later.
  StringId refer(std::string_view id);
  void referAll(std::span<const int32_t> ids, Column<SampleId, StringId>& nodes);

  // Call after all nodes are added. A stack is truncated, with a warning, at an undefined node or a cycle.
  StackId stackOf(StringId node, SampleLog& log);
  // The same, with the line that was running in its last frame.
  StackId stackAtLine(StringId node, uint32_t line, SampleLog& log);
  // A .cpuprofile counts a node's samples by line, and does not say which is which. This deals the lines out to
  // samples that are in the order of time.
  void dealLines(Ticks& ticks) const;
  Column<SampleId, StackId> stacksOf(const Ticks& ticks, SampleLog& log);
  // Adds a sample for each node's `hitCount`, for a profile that has no list of samples.
  void addHitCounts(SampleLog& log);

private:
  struct Entry {
    StringId parent = StringId::Empty;
    FrameId frame = kNone<FrameId>; // none for the root
    StackId stack = kNone<StackId>;
    StackId caller = kRoot<StackId>;
    double hits = 0;
    uint32_t firstLine = 0; // its range of `lines_`
    uint32_t lineCount = 0;
    bool isDefined = false;
  };

  StringId refer(int32_t id);
  StringId intern(std::string_view id);

  StringPool ids_;
  Column<uint32_t, StringId> idOfNumber_; // a cache; empty where a number has not been looked up
  std::vector<LineTicks> lines_;          // the ticks are running sums within each node
  Column<StringId, Entry> entries_{1, {.stack = kRoot<StackId>}};
};

// Adds a sample for each tick, lasting until the next tick. The last gets the mean length, limited by `end`.
void addTicks(Ticks ticks, std::optional<double> end, Tree& tree, LabelSetId labels, SampleLog& log);

// Turns deltas into the times of `count` ticks. Each is the gap before its tick, and may be negative.
Column<SampleId, double> timesOf(Column<SampleId, double> deltas, size_t count, double& clock, Warnings& warnings);

size_t timeMetric(SampleLog& log);

} // namespace flamelet::v8
