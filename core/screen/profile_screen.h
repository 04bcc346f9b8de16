#pragma once

#include "present/profile/flame_graph.h"
#include "present/profile/label_panel.h"
#include "present/profile/series_chart.h"
#include "present/profile/source_panel.h"
#include "present/profile/timeline_strip.h"
#include "present/trace/examples.h"
#include "screen/query_cache.h"
#include "screen/screen.h"

namespace flamelet {

// Shows a profile, which may be aggregated from spans: its graphs, tables, labels and timeline.
class ProfileScreen final : public Screen {
public:
  // The cache must outlive the screen.
  explicit ProfileScreen(QueryCache* cache) : cache_(cache) {}

  Result<Applied> apply(ViewState state) override;
  std::optional<TablePage> table(TableKind kind, size_t first, size_t count) override;
  std::vector<FindingReply> findings() override;
  bool addsSides() const override { return query_.addsSides; }

  ProfilePresenter& presenter() const { return *query_.presenter; }
  PaneRole roleOf(size_t pane) const { return specs_[pane].role; }

  LabelPage labels(std::string_view filter, size_t firstKey) const;
  std::optional<TimelineStrip> timeline();
  // Empty unless the document is a series.
  std::optional<SeriesChart> series() const;
  // For the selected function. Empty if there is none, or the profile was aggregated from spans.
  std::optional<SourcePanel> source(std::span<const SuppliedSource> supplied) const;
  // The spans behind the selected box of an aggregate, or those in which a profile's selected function ran.
  // With a name, they are of all that function's calls, whatever is selected.
  std::vector<ExampleSpan> examples(std::string_view function = "");

private:
  void buildPanes(std::vector<PaneSpec> specs);
  std::optional<std::vector<MetricTotal>> metricTotals() const;

  QueryCache* cache_;
  CachedQuery query_;
  std::optional<std::vector<MetricTotal>> metricTotals_;
  std::optional<std::vector<FindingReply>> findings_;
  std::optional<TimelineLayers> timelineLayers_;
  std::vector<PaneSpec> specs_;
  FlameGraph* flameGraph_ = nullptr; // the first pane's
};

} // namespace flamelet
