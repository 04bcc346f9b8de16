#pragma once

#include "base/interval.h"
#include "query/query_result.h"

#include <map>

namespace flamelet {

// The boxes of a flame chart. The root's children are lanes, the busiest first; below them, a node is a run of
// neighbouring samples that were all within one call. A run goes on across a short pause of its thread, or else threads
// that take turns on a processor would be drawn as slivers.
struct CallRuns {
  Column<NodeId, NodeId> parent;
  Column<NodeId, NodeId> call;   // the node in the call tree; a lane has the root
  Column<NodeId, Interval> time; // nanoseconds, or where the axis is not time a multiple of the weight
  Column<NodeId, SampleId> firstSample;
  Column<NodeId, double> self;
  Column<NodeId, double> total;
  Column<SampleId, NodeId> ofSample; // the run of its leaf; kNone if it is not shown
  Lanes lanes;
  std::vector<NodeId> gcLanes;                    // those that have only the garbage collection of their thread
  std::map<NodeId, std::vector<Interval>> pauses; // for each lane, in order: when it has no sample
};

// Uses the samples that have a value and lie in `shown`, which must not be empty.
CallRuns callRunsOf(const QueryResult& result, const TimeAxis& axis, AxisPart shown);

} // namespace flamelet
