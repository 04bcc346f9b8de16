#pragma once

#include "base/patterns.h"
#include "query/call_tree.h"
#include "query/chronology.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace flamelet {

// Names a frame in a way that survives a reload: the names from the root down, or a span's id alone.
using Path = std::vector<std::string>;

enum class TransformKind : uint8_t { Focus, FocusSubtree, Merge, Keep, Drop, HideStandardLibrary, CollapseRecursion };

// It acts on the function of exactly this name, or on all that a pattern finds as a search would, or on a path.
struct Transform {
  TransformKind kind = TransformKind::Focus;
  std::string function;
  std::string pattern;
  Path path;

  bool operator==(const Transform&) const = default;
};

struct Side {
  std::vector<std::string> files; // all, if empty
  std::optional<std::string> metric;
  std::string selector;
  std::optional<TimeRange> range;

  bool operator==(const Side&) const = default;
};

enum class ScaleKind : uint8_t { None, Share, Rate, Typical, OtherTypical };
inline constexpr std::array<std::string_view, 5> kScaleNames = {"none", "share", "rate", "typical", "typical-other"};

struct Comparison {
  Side base;
  Side next;
  std::optional<ScaleKind> scale;

  bool operator==(const Comparison&) const = default;
};

// All that decides a profile's numbers.
struct Query {
  std::optional<std::string> metric;
  std::optional<std::string> unit; // what the weights of a file that does not say really are
  GroupBy by = GroupBy::Function;
  std::string selector; // for both sides, as is the range
  std::optional<TimeRange> range;
  std::vector<Transform> transforms;
  std::string groupByLabel;
  std::optional<Comparison> comparison;

  bool operator==(const Query&) const = default;
};

using SampleFlags = Column<SampleId, uint8_t>;

// What a query's grouping and transforms make of a profile, whichever samples and values are chosen.
struct Shape {
  Grouping grouping;
  StackTree stacks;
};

// A profile as a query has it.
struct Analysis {
  const Profile* profile = nullptr;
  Query query;
  std::shared_ptr<const Shape> shape;
  const Grouping& grouping = shape->grouping;
  const StackTree& stacks = shape->stacks;
  Metric metric; // with zero for each sample that the query leaves out
  std::optional<Metric> base;
  // Which samples the selectors and files take in, whatever their values.
  SampleFlags isChosen;
  SampleFlags isInBase;
  CallTree tree;
};

// The profile outlives the analysis. That of an earlier query may have the same shape, which is then shared.
Result<Analysis> analyse(const Profile& profile, const Query& query, const PatternCompiler& patterns,
                         const Analysis* earlier = nullptr);

// The metric with only the samples whose stacks hold the function.
Metric metricUnder(const Analysis& analysis, Metric metric, GroupId function);

// A side of the analysis, or with an empty side the analysis itself, as it would be with no range.
Metric metricAtAllTimes(const Analysis& analysis, Side side, const PatternCompiler& patterns);

// The comparison that a two-count folded file or a `-diff_base` pprof holds, if the profile is one.
std::optional<Comparison> comparisonWithin(const Profile& profile);

// A group matches by its name, or by that of any of its frames as the file has it.
GroupFlags matchGroups(const Profile& profile, const Grouping& grouping, const Matcher& matches);

} // namespace flamelet
