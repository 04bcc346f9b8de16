#pragma once

#include "present/common/view_models.h"
#include "trace/squeezed_time.h"

namespace flamelet {

// The x axis of a trace's timeline and waterfall. Positions run from 0 to 1.
struct TraceAxis {
  Interval real;
  SqueezedTime squeeze;

  Interval drawn() const { return squeeze(real); }
  double at(int64_t time) const;

  // Labelled with real times, and never within a gap.
  std::vector<AxisTick> ticks(Window window, double most) const;
  std::vector<AxisGap> gaps(Window window) const;
};

} // namespace flamelet
