#pragma once

#include "findings/findings.h"
#include "findings/metric_words.h"
#include "query/function_table.h"

namespace flamelet {

// From this share of the total, a function is worth a finding.
inline constexpr double kHotShare = 0.05;

// What the findings of one profile share. Requires a positive total and no negative values.
class Examination {
public:
  explicit Examination(const QueryResult* examined);

  const QueryResult& result;
  const CallTree& tree;
  const double whole;
  const Column<NodeId, NodeId> owners;
  std::vector<FunctionRow> functions; // with their own costs, by self value; only the first twenty are in order
  MetricWords words;

  std::string nameOf(GroupId group) const { return std::string(result.grouping.names[group]); }
  std::string shortNameOf(GroupId group) const {
    return flamelet::shortNameOf(*result.profile, result.grouping, group);
  }
  std::string briefOf(GroupId group) const { return briefNameOf(*result.profile, result.grouping, group); }
  Origin originOf(GroupId group) const { return result.origins().of(group); }
  // None for a function that is too small to make a finding, which saves most of the matching.
  Activity activityOf(GroupId group) const { return activities_[group]; }
  bool isUnknown(GroupId group) const;
  bool isWaiting() const { return words.subject == MetricSubject::Waiting; }

  bool isBlocked() const { return isWaiting() || words.subject == MetricSubject::Threads; }

  // How many samples the query keeps; 0 if the metric is not a count of samples.
  double samples() const { return samples_; }
  // True if the value has enough samples for its share to be trusted.
  bool isSolid(double value) const;

  // `55% of the CPU time`, or `500 of 521 goroutines`.
  std::string portionText(double value) const;
  NodeId widestCall(GroupId function, const Column<NodeId, double>& values) const;
  // Points the finding at a node.
  Finding at(NodeId node, Finding finding) const;

private:
  Column<GroupId, Activity> activities_;
  double samples_ = 0;
};

// The threads that a JVM reported to be in a deadlock.
void addDeadlock(const Examination& examination, std::vector<Finding>& findings);

// What is wrong with the recording as a whole.
void addRecordingCaveats(const Examination& examination, std::vector<Finding>& findings);

// The own function with the largest own cost, and any larger one that runs with no own code above it.
void addHottest(const Examination& examination, std::vector<Finding>& findings);

// A function whose cost is spread over many callers.
void addScattered(const Examination& examination, std::vector<Finding>& findings);

// For each label, the largest function that is nearly all in one of its values.
void addConcentrated(const Examination& examination, std::vector<Finding>& findings);

// Known kinds of overhead, such as locking and garbage collection.
void addPlateaus(const Examination& examination, std::vector<Finding>& findings);

} // namespace flamelet
