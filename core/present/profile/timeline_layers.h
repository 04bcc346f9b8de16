#pragma once

#include "present/profile/profile_presenter.h"

namespace flamelet {

struct TimelineKey {
  std::string name;
  uint8_t color = kNeutralColor;
  bool isIdle = false;

  JSON_FIELDS(TimelineKey, name, color, isIdle)
};

// What the bars of a timeline are stacked by: the packages or origins of the running functions, in the graph's colours.
// Garbage collection and idleness are always layers of their own, on top.
struct TimelineLayers {
  std::vector<TimelineKey> keys; // from the bottom
  Column<StackId, uint8_t> ofStack;
};

// The largest parts of the metrics get a layer each.
TimelineLayers timelineLayersOf(ProfilePresenter& presenter, std::span<const Metric> metrics);

} // namespace flamelet
