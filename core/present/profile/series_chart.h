#pragma once

#include "present/profile/profile_presenter.h"

namespace flamelet {

struct SeriesLayer {
  std::string name;
  std::string briefName;
  bool isFunction = false;
  uint8_t color = kNeutralColor;
  std::vector<double> tops; // for each bar, where this layer ends, from 0 to 1

  JSON_FIELDS(SeriesLayer, name, briefName, isFunction, color, tops)
};

enum class BarRole : uint8_t { Unchosen, Chosen, Base, New };
JSON_CHOICES(BarRole, "unchosen", "chosen", "base", "new")

struct SeriesBar {
  std::string label; // its time, or else its name
  std::string name;
  std::string total;
  BarRole role = BarRole::Chosen;

  JSON_FIELDS(SeriesBar, label, name, total, role)
};

// A bar for each recording, in the order of time.
struct SeriesChart {
  std::vector<SeriesBar> bars;
  std::vector<SeriesLayer> layers; // from the bottom
  std::string scale;               // what the full height is
  std::string chosen;              // says which recordings the graph is of
  std::vector<std::string> labels; // the keys that it can be stacked by

  JSON_FIELDS(SeriesChart, bars, layers, scale, chosen, labels)
};

// `stackBy` is a label's key, or empty for functions.
SeriesChart seriesChartOf(ProfilePresenter& presenter, std::string_view stackBy);

struct SeriesChoice {
  std::vector<std::string> files;
  std::optional<Comparison> compare;

  JSON_FIELDS(SeriesChoice, files, compare)
};

// What brushing the bars from `first` to `last` chooses. Beside a period that is already chosen, it compares the two,
// with the earlier as the base.
SeriesChoice brushSeries(const Profile& profile, const Query& query, size_t first, size_t last);

std::vector<std::string> namesOf(const Profile& profile, std::span<const RecordingId> recordings);
// As much of each name as tells it from the others.
std::vector<std::string> briefNamesOf(const Profile& profile, std::span<const RecordingId> recordings);

// What each recording's values are divided by: its seconds if the recordings differ in length, or else nothing.
std::vector<double> divisorsOf(const Profile& profile, const Metric& metric, std::span<const RecordingId> recordings);

} // namespace flamelet
