#pragma once

#include "diff/diff.h"
#include "present/common/view_models.h"
#include "present/profile/package_colors.h"
#include "query/function_table.h"

#include <memory>

namespace flamelet {

// A query's result and its diff, with the names, colours and formatted figures that panes, tables and commands share.
class ProfilePresenter {
public:
  // The profile must outlive the presenter. An earlier presenter of the same profile may save work.
  static Result<std::unique_ptr<ProfilePresenter>> of(const Profile& profile, const Query& query,
                                                      const PatternCompiler& patterns,
                                                      const ProfilePresenter* earlier = nullptr);
  ProfilePresenter(QueryResult result, std::optional<Diff> diff, PatternCompiler patterns);
  ProfilePresenter(const ProfilePresenter&) = delete;
  ProfilePresenter& operator=(const ProfilePresenter&) = delete;
  ~ProfilePresenter() = default;

  const QueryResult& result() const { return result_; }
  const PatternCompiler& patterns() const { return patterns_; }
  const std::optional<Diff>& diff() const { return diff_; }
  std::string_view nameOf(GroupId group) const {
    return group == GroupId::Empty ? "all" : result_.grouping.names[group];
  }
  std::string briefOf(GroupId group) const {
    return group == GroupId::Empty ? "all" : briefNameOf(*result_.profile, result_.grouping, group);
  }
  // Empty for spans, whose names already include the service.
  std::string_view fileOf(GroupId group) const {
    return result_.profile->isOfSpans() ? "" : flamelet::fileOf(*result_.profile, result_.grouping, group);
  }
  Path pathOf(std::span<const GroupId> groups) const;

  // Sorted by self value and then by name. Only the first `needed` rows are sure to be in order.
  const std::vector<FunctionRow>& functions(size_t needed = SIZE_MAX) const;
  const FunctionRow* rowOf(GroupId group) const;
  // False if own cost would say nothing new: for spans, and where there is no own code.
  bool hasOwnCosts() const { return !result_.profile->isOfSpans() && result_.origins().hasOwnCode(); }

  uint8_t colorOf(GroupId group);
  // The package or the origin that its colour stands for.
  std::string_view colorKeyOf(GroupId group) const;
  void setColoring(Coloring coloring) { coloring_ = coloring; }

  // The denominator of percentages. In a diff it is the new side's total.
  double whole() const {
    return result_.tree.isDiff() ? result_.tree.total[kRoot<NodeId>] : result_.tree.width[kRoot<NodeId>];
  }
  // A diff of spans with the rate scale shows the mean for one request, since the sides have different numbers of them.
  bool isPerRequest() const { return diff_ && diff_->scaleKind == ScaleKind::Rate && result_.profile->isOfSpans(); }
  // Likewise for sides of several recordings.
  bool isPerRecording() const { return diff_ && diff_->recordings.base + diff_->recordings.next > 2; }
  Figure figure(double value) const { return figureFor(counts_.next, value, whole()); }
  std::string text(double value) const;

  // These require a diff.
  bool hasBothSides() const;
  const Causes& causes() const; // found on first use, since the picture need not wait for them
  Verdict judge(BaseAndNew value, GroupId group) const;
  // The same for all of a function's calls. The search for causes tests fewer values, so it may find a change in one of
  // these that the graph has as noise.
  Verdict judgeFunction(BaseAndNew value, GroupId group) const;
  Figure baseFigure(double value) const;
  Figure changeFigure(BaseAndNew value) const;
  uint8_t changeColor(BaseAndNew value, GroupId group) const;
  std::string changeNote(BaseAndNew value, GroupId group) const;

  // Total and self, and in a diff both sides and the change.
  void addMeasures(Card& card, const FunctionRow& costs, std::string_view suffix = "") const;
  // The same for own cost, unless it equals the self value.
  void addOwnCost(Card& card, const FunctionRow& function, std::string_view suffix = "") const;
  void addOriginTag(Card& card, GroupId group) const;
  Card cardOf(const FunctionRow& function);

private:
  void addMeasure(Card& card, std::string label, BaseAndNew value, GroupId group, bool isOfAllCalls) const;
  Figure figureFor(double count, double value, double whole) const {
    return figureOf(value / count, result_.metric.unit, whole / count);
  }
  double growthOf(BaseAndNew value) const { return value.next - (result_.tree.baseScale * value.base); }

  QueryResult result_;
  std::optional<Diff> diff_;
  PatternCompiler patterns_;
  mutable std::optional<Causes> causes_;
  BaseAndNew counts_; // the requests or recordings that each side's figures are the mean of
  Coloring coloring_ = Coloring::Package;
  PackageColors colors_;
  mutable std::optional<std::vector<FunctionRow>> functions_;
  mutable size_t sortedRows_ = 0;
};

inline BaseAndNew totalsOf(const FunctionRow& row) { return {.base = row.base.total, .next = row.total}; }
inline BaseAndNew selfsOf(const FunctionRow& row) { return {.base = row.base.self, .next = row.self, .isSelf = true}; }
inline BaseAndNew ownCostsOf(const FunctionRow& row) { return {.base = row.baseOwn, .next = row.own, .isSelf = true}; }

// A node's own values, in the shape of a function's.
FunctionRow costsAt(const CallNodes& nodes, NodeId node);

} // namespace flamelet
