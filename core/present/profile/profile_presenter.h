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
  const std::vector<FunctionRow>& functions(size_t needed = SIZE_MAX);
  const FunctionRow* rowOf(GroupId group);
  uint8_t colorOf(GroupId group) { return colors_.of(group); }

  // The denominator of percentages. In a diff it is the new side's total.
  double whole() const {
    return result_.tree.isDiff() ? result_.tree.total[kRoot<NodeId>] : result_.tree.width[kRoot<NodeId>];
  }
  // A diff of spans with the rate scale shows the mean for one request, since the sides have different numbers of them.
  bool isPerRequest() const { return diff_ && diff_->scaleKind == ScaleKind::Rate && result_.profile->isOfSpans(); }
  Figure figure(double value) const { return figureFor(requests_.next, value, whole()); }
  std::string text(double value) const;

  // These require a diff.
  bool hasBothSides() const;
  const std::vector<Regression>& regressions() const; // found on first use, since the picture need not wait for them
  Verdict judge(BaseAndNew value, GroupId group) const;
  Figure baseFigure(double value) const;
  Figure changeFigure(BaseAndNew value) const;
  uint8_t changeColor(BaseAndNew value, GroupId group) const;
  std::string changeNote(BaseAndNew value, GroupId group) const;

  // Total and self, and in a diff both sides and the change.
  void addMeasures(Card& card, const FunctionRow& costs, std::string_view suffix = "") const;
  Card cardOf(const FunctionRow& function);

private:
  Figure figureFor(double requests, double value, double whole) const {
    return figureOf(value / requests, result_.metric.unit, whole / requests);
  }
  double growthOf(BaseAndNew value) const { return value.next - (result_.tree.baseScale * value.base); }

  QueryResult result_;
  std::optional<Diff> diff_;
  PatternCompiler patterns_;
  mutable std::optional<std::vector<Regression>> regressions_;
  BaseAndNew requests_;
  PackageColors colors_;
  std::optional<std::vector<FunctionRow>> functions_;
  size_t sortedRows_ = 0;
};

inline BaseAndNew totalsOf(const FunctionRow& row) { return {.base = row.base.total, .next = row.total}; }
inline BaseAndNew selfsOf(const FunctionRow& row) { return {.base = row.base.self, .next = row.self, .isSelf = true}; }

// A node's own values, in the shape of a function's.
FunctionRow costsAt(const CallNodes& nodes, NodeId node);

} // namespace flamelet
