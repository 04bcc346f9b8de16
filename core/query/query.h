#pragma once

#include "base/fields.h"
#include "query/chronology.h"
#include "query/grouping.h"

#include <memory>

namespace flamelet {

// Identifies a frame across reloads: the function names from the root down, or a span's id alone.
using Path = std::vector<std::string>;

enum class TransformKind : uint8_t {
  Focus,
  FocusSubtree,
  Merge,
  Keep,
  Drop,
  HideStandardLibrary,
  CollapseRecursion,
  OnlyOwnCode
};
JSON_CHOICES(TransformKind, "focus", "focus-subtree", "merge", "keep", "drop", "hide-standard-library",
             "collapse-recursion", "only-own-code")

// Its target is a function's exact name, a search pattern, or the path to one frame.
struct Transform {
  TransformKind kind = TransformKind::Focus;
  std::string function;
  std::string pattern;
  Path frame;

  JSON_STATE_PART(Transform, kind, function, pattern, frame)
  bool operator==(const Transform&) const = default;
};

inline bool isByOrigin(const Transform& transform) {
  return transform.kind == TransformKind::HideStandardLibrary || transform.kind == TransformKind::OnlyOwnCode;
}

using SampleFlags = Column<SampleId, uint8_t>;

// The samples of one span, or of several.
struct SpanFilter {
  SampleFlags isChosen;
  double spans = 1;
  std::string caveat; // why they are approximate; else empty
};

// The filter that a span's id stands for. QueryCache fills it in, since a profile knows nothing of the traces.
struct ResolvedSpans : std::shared_ptr<const SpanFilter> {
  bool operator==(const ResolvedSpans& /*other*/) const { return true; }
};

// Selects the samples of one side of a comparison. The query's own selector and range apply as well.
struct Side {
  std::vector<std::string> files; // names of recordings; all of them if empty
  std::optional<std::string> metric;
  std::string selector;
  std::optional<TimeRange> range;
  std::optional<std::string> span;    // the id of one
  std::optional<std::string> peersOf; // or the other spans of that one's operation
  ResolvedSpans spans;

  JSON_STATE_PART(Side, files, metric, selector, range, span, peersOf)
  bool operator==(const Side&) const = default;
};

enum class ScaleKind : uint8_t { Typical, OtherTypical, Share, Rate, None, SameWork };
JSON_CHOICES(ScaleKind, "typical", "typical-other", "share", "rate", "none", "same-work")

enum class DiffDisplay : uint8_t { Diff, SideBySide };
JSON_CHOICES(DiffDisplay, "diff", "side-by-side")

enum class DiffColor : uint8_t { Total, Self };
JSON_CHOICES(DiffColor, "total", "self")

// The only record of what is compared with what. Exports, titles and snapshots all read it.
struct Comparison {
  Side base;
  Side next;
  std::optional<ScaleKind> scale;
  DiffDisplay display = DiffDisplay::Diff;
  DiffColor color = DiffColor::Total;

  JSON_STATE_PART(Comparison, base, next, scale, display, color)

  // Ignores `display` and `color`, so that changing them reuses the query's result.
  bool operator==(const Comparison& other) const {
    return base == other.base && next == other.next && scale == other.scale;
  }
};

// Everything that decides a profile's numbers.
struct Query {
  std::optional<std::string> metric;
  std::optional<std::string> unit; // overrides the unit of a file that does not state one
  GroupBy by = GroupBy::Function;
  std::string selector;
  std::optional<TimeRange> range;
  std::vector<std::string> files;  // names of recordings; all of them if empty
  std::optional<std::string> span; // its id
  ResolvedSpans spans;
  std::vector<Transform> transforms;
  std::string groupByLabel;
  std::vector<std::string> own; // search patterns for own code, which override the origin table
  std::optional<Comparison> comparison;

  bool operator==(const Query&) const = default;
};

// True if the sides are the samples of different spans.
inline bool comparesSpans(const Query& query) {
  return query.comparison && query.comparison->base.spans && query.comparison->next.spans;
}

// True if the query leaves out samples, other than by its sides.
inline bool isFiltered(const Query& query) {
  return !query.selector.empty() || query.range || !query.transforms.empty() || query.span;
}

inline bool hasRanges(const Query& query) {
  return query.range || (query.comparison && (query.comparison->base.range || query.comparison->next.range));
}

} // namespace flamelet
