#pragma once

#include "trace/span_tree.h"

namespace flamelet {

// Maps a trace's times to an axis on which its long gaps are short. A gap is a stretch in which no span starts or ends,
// and no span without children runs: a parent may be waiting through it, but no recorded work is shortened.
class SqueezedTime {
public:
  struct Gap {
    Interval real;
    Interval drawn;
  };

  // Leaves all times as they are.
  SqueezedTime() = default;
  // For the subtree of `top`, whose spans cover `extent`.
  SqueezedTime(const SpanTree& tree, NodeId top, Interval extent);

  int64_t operator()(int64_t time) const;
  Interval operator()(Interval times) const { return {.from = (*this)(times.from), .to = (*this)(times.to)}; }
  const std::vector<Gap>& gaps() const { return gaps_; } // in order

private:
  std::vector<Gap> gaps_;
};

} // namespace flamelet
