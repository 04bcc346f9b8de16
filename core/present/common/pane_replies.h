#pragma once

#include "present/common/view_models.h"

// What a pane tells the shell.
namespace flamelet {

struct TraceInfo {
  bool hasSkew = false;
  bool hasGaps = false;                 // squeezing them is worth offering
  std::optional<std::string> focus;     // the name of the focused span
  std::optional<uint32_t> litGroup;     // the group of the highlighted service
  std::optional<double> backgroundFrom; // where the root span ends, if other spans go on after it

  JSON_FIELDS(TraceInfo, hasSkew, hasGaps, focus, litGroup, backgroundFrom)
};

struct Crumb {
  std::string name;
  std::string briefName;
  Path path;

  JSON_FIELDS(Crumb, name, briefName, path)
};

struct SelectionInfo {
  Card card;
  Omittable<Place> place;    // for a frame
  Omittable<uint32_t> group; // for a function
  Omittable<Path> chain;     // the first frame of the chain that it is in

  JSON_FIELDS(SelectionInfo, card, place, group, chain)
};

struct SearchInfo {
  std::string fault;
  uint32_t hits = 0;
  std::string count;
  std::string share;
  std::string elsewhere; // says what matches, but is not in the picture

  JSON_FIELDS(SearchInfo, fault, hits, count, share, elsewhere)
};

struct PaneInfo {
  std::string subject; // the metric's name, or the trace's id
  std::vector<Entry> facts;
  std::string notice;
  bool isTimeline = false;
  uint32_t rows = 0;
  double narrowest = 0; // the smallest width of a zoom
  Omittable<TraceInfo> trace;
  Omittable<bool> collapsesChains; // only for a graph that can
  Place zoom;
  Omittable<TimeRange> zoomedRange; // in a zoomed flame chart
  bool hasMoreCrumbs = false;
  std::vector<Crumb> crumbs;
  std::optional<SelectionInfo> selection;
  std::optional<SearchInfo> search;

  JSON_FIELDS(PaneInfo, subject, facts, notice, isTimeline, rows, narrowest, trace, collapsesChains, zoom, zoomedRange,
              hasMoreCrumbs, crumbs, selection, search)
};

struct BoxCaption {
  size_t box = 0;
  std::string name;
  std::string briefName;
  std::string note;

  JSON_FIELDS(Caption, box, name, briefName, note)
};

// The text and markers that are drawn over the boxes in a viewport.
struct Annotations {
  std::vector<BoxCaption> captions; // only for boxes with room for one
  std::vector<AxisTick> ticks;
  Omittable<std::vector<Place>> events;
  Omittable<std::vector<Place>> critical;
  Omittable<std::vector<Place>> pauses; // on a lane's own row: when its thread was not sampled
  Omittable<std::vector<AxisGap>> gaps;

  JSON_FIELDS(Annotations, captions, ticks, events, critical, pauses, gaps)
};

// A frame to move to.
struct Target {
  Path path;
  double from = 0;
  double to = 1;
  uint32_t row = 0;

  JSON_FIELDS(Target, path, from, to, row)
};

// One of the search's hits.
struct Hit : Target {
  uint32_t index = 0;
  std::string ordinal;

  JSON_FIELDS(Hit, index, ordinal, path, from, to, row)
};

struct HitTestResult : Place {
  uint32_t group = 0;
  std::optional<Path> path; // empty for a box that stands for several narrow frames
  Card card;
  uint16_t marks = 0;

  JSON_FIELDS(HitTestResult, group, path, from, to, row, card, marks)
};

} // namespace flamelet
