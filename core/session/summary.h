#pragma once

#include "screen/query_cache.h"
#include "screen/screen.h"

namespace flamelet {

JSON_CHOICES(Chronology, "none", "order", "clock")

struct SnapshotInfo {
  std::string name;
  std::string title;
  std::string note;
  std::string viewState;

  JSON_FIELDS(SnapshotInfo, name, title, note, viewState)
};

struct WarningText {
  std::string code;
  std::string message;
  std::string count;

  JSON_FIELDS(WarningText, code, message, count)
};

struct TraceTotal {
  size_t count = 0;
  std::string text;

  JSON_FIELDS(TraceTotal, count, text)
};

// What the shell needs to know about the open files before it applies a view state.
struct Summary {
  std::string name;
  std::string format;
  size_t baseFiles = 0; // how many of `files`, from the first, were opened as the base
  Omittable<SnapshotInfo> header;
  std::vector<WarningText> warnings;
  std::optional<TraceTotal> traces; // empty if there are no spans
  std::string openingMetric;
  Chronology chronology = Chronology::None;
  bool hasLabels = true;
  bool isUnitAssumed = false;
  std::vector<std::string> files; // the recordings' names
  std::vector<MetricTotal> metrics;
  Omittable<Comparison> comparison; // set if the files hold a base and a new side
  bool hasProfile = false;          // if not, the views of a profile show the spans, aggregated
  bool canLink = false;             // its samples have span ids or times of day
  bool isLinked = false;            // some span has samples
  bool isSeries = false;
  bool hasLines = false;           // some frame has a source line
  bool hasSource = false;          // a source map or a snapshot brought the text
  std::optional<double> startedAt; // of the earliest recording, in seconds since 1970

  JSON_FIELDS(Summary, name, format, baseFiles, header, warnings, traces, openingMetric, chronology, hasLabels,
              isUnitAssumed, files, metrics, comparison, hasProfile, canLink, isLinked, isSeries, hasLines, hasSource,
              startedAt)
};

Summary summaryOf(const Document& document, const OpenFiles& files, QueryCache& cache);

} // namespace flamelet
