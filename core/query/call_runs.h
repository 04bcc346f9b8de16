#pragma once

#include "base/interval.h"
#include "base/pyramid.h"
#include "query/ancestry.h"
#include "query/query_result.h"

namespace flamelet {

// The boxes of a flame chart. A run is a stretch of neighbouring samples that were all within one call. It goes on
// across a short pause of its thread, or else threads that take turns on a processor would be drawn as slivers.
//
// Deep stacks make many times more runs than samples, so runs are not stored. A step is a sample, and steps are kept
// lane by lane in time order. Each knows how many runs it continues and begins, and a run is found by searching.
class CallRuns {
public:
  // Level 0 is a whole lane, and level 1 its outermost calls.
  struct Run {
    size_t first = 0; // step
    uint32_t level = 0;

    bool operator==(const Run&) const = default;
  };

  struct Lane {
    size_t first = 0; // its range of steps
    size_t end = 0;
    uint32_t levels = 0;
    std::string name;
    bool isOfGc = false;          // it has only the garbage collection of its thread
    std::vector<Interval> pauses; // in order: when it has no sample
  };

  // Uses the samples that have a value and lie in `shown`, which must not be empty. The result must outlive this.
  CallRuns(const QueryResult* result, const TimeAxis& axis, AxisPart shown);

  // Times are nanoseconds, or where the axis is not time a multiple of the weight.
  Interval whole() const { return whole_; }
  // The busiest first. There are none if `isTooLarge`, which means that the runs cannot be numbered.
  const std::vector<Lane>& lanes() const { return lanes_; }
  bool isTooLarge() const { return isTooLarge_; }
  const Lane& laneOf(size_t step) const;
  const Ancestry& ancestry() const { return ancestry_; }

  size_t stepCount() const { return steps_.size(); }
  SampleId sampleAt(size_t step) const { return steps_[step].sample; }
  Interval timeAt(size_t step) const { return times_[step]; }
  double valueAt(size_t step) const { return result_->metric.values[sampleAt(step)]; }
  NodeId leafAt(size_t step) const { return result_->tree.nodeOfStack[result_->stacks.ofSample[sampleAt(step)]]; }
  // The step is in runs of the levels below `levelsAt`, and begins those from `continuedAt` on.
  uint32_t levelsAt(size_t step) const { return steps_[step].levels; }
  uint32_t continuedAt(size_t step) const { return steps_[step].continued; }
  std::optional<size_t> stepOf(SampleId sample) const;

  // Runs are numbered from 1 in depth-first order. The root is no run.
  NodeId nodeOf(Run run) const { return idAt<NodeId>(firstNodes_[run.first] + run.level - continuedAt(run.first)); }
  Run runOf(NodeId node) const;

  // Requires that the step has that level.
  Run runAround(size_t step, uint32_t level) const;
  // The first step in the range that has that level, or else `end`.
  size_t nextWithLevel(size_t step, size_t end, uint32_t level) const;
  // The last run at that level that begins before the step. Requires that there is one.
  Run lastBefore(size_t step, uint32_t level) const;

  size_t endOf(Run run) const;
  Interval timeOf(Run run) const;
  // The node in the call tree; a lane has the root.
  NodeId callOf(Run run) const { return ancestry_.ancestorAt(leafAt(run.first), run.level); }
  double totalOf(Run run) const;
  double selfOf(Run run) const;

private:
  struct Step {
    SampleId sample;
    uint32_t continued;
    uint32_t levels;
  };

  struct Block {
    uint32_t leastContinued = UINT32_MAX;
    uint32_t mostLevels = 0;
    double total = 0;

    Block& operator+=(const Block& other) {
      leastContinued = std::min(leastContinued, other.leastContinued);
      mostLevels = std::max(mostLevels, other.mostLevels);
      total += other.total;
      return *this;
    }
  };

  Block blockAt(size_t step) const { return {continuedAt(step), levelsAt(step), valueAt(step)}; }
  void addStep(SampleId sample, Interval time, int64_t longestPause);
  void numberRuns();

  const QueryResult* result_;
  Ancestry ancestry_;
  Interval whole_;
  std::vector<Lane> lanes_;
  bool isTooLarge_ = false;
  PlainVector<Step> steps_;
  PlainVector<Interval> times_;
  PlainVector<uint32_t> firstNodes_; // of the runs that each step begins
  Pyramid<Block> blocks_;
  mutable size_t lastFound_ = 0; // boxes are asked about from left to right
};

} // namespace flamelet
