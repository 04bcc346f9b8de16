#pragma once

#include "query/call_runs.h"

namespace flamelet {

// The runs of a flame chart whose calls match a search.
class RunHits {
public:
  // `isHit` is for the nodes of the call tree, whose parents these are. The runs must outlive this.
  RunHits(const CallRuns* runs, const Column<NodeId, NodeId>& parents, Column<NodeId, uint8_t> isHit);

  uint32_t count() const { return count_; }
  // The size of the samples that are in any hit.
  double covered() const { return covered_; }
  // In depth-first order. Requires an index below `count`.
  CallRuns::Run at(uint32_t index) const;
  // Whether any run of one level is a hit, from the first to the last.
  bool anyOf(CallRuns::Run first, CallRuns::Run last) const;

private:
  // A bit for each level, modulo 64, that has a hit.
  struct Levels {
    uint64_t bits = 0;

    Levels& operator+=(Levels other) { return *this = {bits | other.bits}; }
  };

  struct Path {
    uint32_t hits = 0;
    Levels levels;
  };

  uint32_t begunAt(size_t step) const;

  const CallRuns* runs_;
  Column<NodeId, uint8_t> isHit_;
  Column<NodeId, Path> paths_{1}; // from the root to each call
  Pyramid<Levels> blocks_;
  uint32_t count_ = 0;
  double covered_ = 0;
};

} // namespace flamelet
