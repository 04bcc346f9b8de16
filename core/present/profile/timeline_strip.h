#pragma once

#include "present/profile/timeline_layers.h"

namespace flamelet {

// Positions run from 0 to 1 across the strip.
struct ChosenRange {
  double from = 0;
  double to = 1;
  std::string text;

  JSON_FIELDS(ChosenRange, from, to, text)
};

struct Track {
  std::vector<std::vector<double>> tops; // from 0 to 1: for each key, the top of its layer in each bar
  std::vector<double> lit;               // the selected function's part of each bar; empty if none is selected
  Omittable<ChosenRange> chosen;

  JSON_FIELDS(Track, tops, lit, chosen)
};

struct TimelineStrip {
  std::string unit;
  std::string litName;
  std::vector<double> edges; // of the bars, in the unit of a range
  std::vector<AxisTick> ticks;
  std::vector<TimelineKey> keys;
  std::vector<Track> tracks; // one, or the base's and the new side's
  Omittable<TimeRange> rest; // the default range to compare the chosen one with

  JSON_FIELDS(Timeline, unit, litName, edges, ticks, keys, tracks, rest)
};

// How much was sampled over time, ignoring the chosen ranges. Empty if the profile has no chronology. `layers` is
// filled if it is empty, and is good for as long as the presenter and its colouring are.
std::optional<TimelineStrip> timelineStrip(ProfilePresenter& presenter, std::string_view function,
                                           std::optional<TimelineLayers>& layers);

} // namespace flamelet
