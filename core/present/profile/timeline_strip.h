#pragma once

#include "present/profile/profile_presenter.h"

namespace flamelet {

// Positions run from 0 to 1 across the strip.
struct ChosenRange {
  double from = 0;
  double to = 1;
  std::string text;

  JSON_FIELDS(ChosenRange, from, to, text)
};

struct Track {
  std::vector<double> heights; // from 0 to 1
  std::vector<double> lit;     // the selected function's part of each bar; empty if none is selected
  Omittable<ChosenRange> chosen;

  JSON_FIELDS(Track, heights, lit, chosen)
};

struct TimelineStrip {
  std::string unit;
  std::string litName;
  std::vector<double> edges; // of the bars, in the unit of a range
  std::vector<AxisTick> ticks;
  std::vector<Track> tracks; // one, or the base's and the new side's
  Omittable<TimeRange> rest; // the default range to compare the chosen one with

  JSON_FIELDS(Timeline, unit, litName, edges, ticks, tracks, rest)
};

// How much was sampled over time, ignoring the chosen ranges. Empty if the profile has no chronology.
std::optional<TimelineStrip> timelineStrip(const ProfilePresenter& presenter, std::string_view function,
                                           const PatternCompiler& patterns);

} // namespace flamelet
