#include "diff/spread.h"

#include "diff/typical_scale.h"
#include "query/function_table.h"
#include "query/recordings.h"

namespace flamelet {
namespace {

using GroupCosts = Column<GroupId, Cost>;

struct Scatter {
  Column<GroupId, double> relative; // summed over the sides: squared deviations beyond counting, over the squared mean
  Column<GroupId, double> size;
  double freedom = 0;
};

double typicalShareOf(const GroupCosts& recording, const GroupCosts& pooled) {
  std::vector<BaseAndNew> selfs;
  for (const GroupId group : pooled.ids()) selfs.push_back({.base = pooled[group].self, .next = recording[group].self});
  const Cluster cluster = medianRatio(std::move(selfs), {});
  return cluster.weight > 0 ? cluster.scale : 1;
}

void addScatter(const QueryResult& result, const Metric& side, double tick, const RecordingSize& sizeOf,
                Scatter& scatter) {
  const std::vector<RecordingId> recordings = recordingsOf(*result.profile, side);
  if (recordings.size() < 2) return;
  const CallTree& tree = result.tree;
  const size_t groups = result.grouping.names.size();
  const Column<NodeId, uint8_t>& isOutermost = outermostCalls(tree, groups);
  const auto costsOf = [&](const SampleValues& values) {
    return costsByGroup(tree, valuesOn(tree, result.stacks, values), isOutermost, groups);
  };
  const GroupCosts pooled = costsOf(side.values);

  std::vector<GroupCosts> costs;
  std::vector<double> sizes;
  double allSizes = 0;
  for (const RecordingId recording : recordings) {
    SampleValues own = side.values;
    for (const SampleId sample : own.ids())
      own[sample] = result.profile->samples.recording[sample] == recording ? own[sample] : 0;
    costs.push_back(costsOf(own));
    const std::optional<double> known = sizeOf(recording);
    sizes.push_back(known ? *known : typicalShareOf(costs.back(), pooled));
    allSizes += sizes.back();
  }
  const auto freedom = static_cast<double>(recordings.size() - 1);
  for (const GroupId group : pooled.ids()) {
    const double total = pooled[group].total;
    if (total == 0) continue;
    double squares = 0;
    for (size_t index = 0; index < costs.size(); ++index) {
      const double expected = total * sizes[index] / allSizes;
      squares += std::pow((costs[index][group].total - expected) / expected, 2) -
                 (tick / std::abs(expected) * freedom / (freedom + 1));
    }
    scatter.relative[group] += squares;
    scatter.size[group] += std::abs(total);
  }
  scatter.freedom += freedom;
}

} // namespace

void measureSpread(const QueryResult& result, const Metric& base, const RecordingSize& sizeOf, NoiseModel& model) {
  const size_t groups = result.grouping.names.size();
  Scatter scatter{.relative = Column<GroupId, double>(groups), .size = Column<GroupId, double>(groups)};
  addScatter(result, base, model.valuePerSample.base, sizeOf, scatter);
  addScatter(result, result.metric, model.valuePerSample.next, sizeOf, scatter);
  if (scatter.freedom == 0) return;

  // A few recordings can agree by luck, so each function's spread is pulled towards the average of the others.
  constexpr double kFreedomFromOtherFunctions = 4;
  double weighted = 0;
  double weights = 0;
  for (const GroupId group : scatter.size.ids()) {
    const double weight = scatter.size[group] >= model.floor ? std::sqrt(scatter.size[group]) : 0;
    weighted += weight * scatter.relative[group];
    weights += weight;
  }
  const double usual = weighted > 0 ? weighted / weights : 0;
  const auto countOf = [&](const Metric& side) {
    return static_cast<double>(std::max<size_t>(recordingsOf(*result.profile, side).size(), 1));
  };
  const double ofDifference = ((1 / countOf(base)) + (1 / countOf(result.metric))) / scatter.freedom;
  for (const double relative : scatter.relative) model.spread.add(std::max(relative, usual) * ofDifference);
  model.degreesOfFreedom = scatter.freedom + kFreedomFromOtherFunctions;
}

} // namespace flamelet
