#pragma once

#include "diff/diff.h"
#include "query/function_table.h"
#include "view/display.h"
#include "view/package_colors.h"

#include <memory>

namespace flamelet {

// What one query makes of a profile, shared by every picture, table and report of it.
class Study {
public:
  // The profile outlives the study. An earlier study of it may save work.
  static Result<std::unique_ptr<Study>> of(const Profile& profile, const Query& query, const PatternCompiler& patterns,
                                           const Study* earlier = nullptr);
  Study(Analysis analysis, std::optional<Diff> diff, PatternCompiler patterns);
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;
  ~Study() = default;

  const Analysis& analysis() const { return analysis_; }
  const std::optional<Diff>& diff() const { return diff_; }
  std::string_view nameOf(GroupId group) const {
    return group == GroupId::Empty ? "all" : analysis_.grouping.names[group];
  }
  std::string_view briefOf(GroupId group) const {
    return group == GroupId::Empty ? "all" : briefNameOf(*analysis_.profile, analysis_.grouping, group);
  }
  // A span's name has its service already.
  std::string_view fileOf(GroupId group) const {
    return analysis_.profile->isOfSpans() ? "" : flamelet::fileOf(*analysis_.profile, analysis_.grouping, group);
  }
  Path pathOf(std::span<const GroupId> groups) const;

  // By the size of self and then by name, at least as far as is needed.
  const std::vector<FunctionRow>& functions(size_t needed = SIZE_MAX);
  const FunctionRow* rowOf(GroupId group);
  uint8_t colorOf(GroupId group) { return colors_.of(group); }

  // What shares are shares of: on the new side, in a diff.
  double whole() const {
    return analysis_.tree.isDiff() ? analysis_.tree.total[kRoot<NodeId>] : analysis_.tree.width[kRoot<NodeId>];
  }
  // A sum over however many requests happened to be recorded says little, so a diff of spans by their rate has its
  // figures for one request.
  bool isPerRequest() const { return diff_ && diff_->scaleKind == ScaleKind::Rate && analysis_.profile->isOfSpans(); }
  Figure figure(double value) const { return figureFor(requests_.next, value, whole()); }
  std::string text(double value) const;

  // These are for a diff.
  bool hasBothSides() const;
  const std::vector<Regression>& regressions() const; // found on first use, since the picture need not wait for them
  Verdict judge(Pair value, GroupId group) const;
  Figure baseFigure(double value) const;
  Figure changeFigure(Pair value) const;
  uint8_t changeColor(Pair value, GroupId group) const;
  std::string changeNote(Pair value, GroupId group) const;

  // Total and self, and in a diff both sides and the change.
  void addMeasures(Card& card, const FunctionRow& costs, std::string_view suffix = "") const;
  Card cardOf(const FunctionRow& function);

private:
  Figure figureFor(double requests, double value, double whole) const {
    return figureOf(value / requests, analysis_.metric.unit, whole / requests);
  }
  double growthOf(Pair value) const { return value.next - (analysis_.tree.baseScale * value.base); }

  Analysis analysis_;
  std::optional<Diff> diff_;
  PatternCompiler patterns_;
  mutable std::optional<std::vector<Regression>> regressions_;
  Pair requests_;
  PackageColors colors_;
  std::optional<std::vector<FunctionRow>> functions_;
  size_t sortedRows_ = 0;
};

inline Pair totalsOf(const FunctionRow& row) { return {.base = row.base.total, .next = row.total}; }
inline Pair selfsOf(const FunctionRow& row) { return {.base = row.base.self, .next = row.self, .isSelf = true}; }

// A node's own values, in the shape of a function's.
FunctionRow costsAt(const CallNodes& nodes, NodeId node);

} // namespace flamelet
