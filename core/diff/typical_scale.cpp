#include "diff/typical_scale.h"

#include "base/sort.h"

#include <map>
#include <numbers>
#include <utility>

namespace flamelet {
namespace {

constexpr size_t kLeastSharedFunctions = 5;
constexpr double kSameWithin = 0.1; // in the logarithm

bool isShared(const BaseAndNew& pair) { return pair.base > 0 && pair.next > 0; }
double logRatio(const BaseAndNew& pair) { return std::log(pair.next / pair.base); }
double smaller(const BaseAndNew& pair) { return std::min(pair.base, pair.next); }
double ratioVariance(const BaseAndNew& pair, BaseAndNew tick) {
  return (tick.base / pair.base) + (tick.next / pair.next);
}

// Requires pairs sorted by ratio. Searches from both ends, so that swapping the sides gives exactly the inverse.
double weightedMedian(const std::vector<BaseAndNew>& pairs, double baseScale) {
  const auto weightOf = [&](const BaseAndNew& pair) { return std::sqrt(std::min(pair.base * baseScale, pair.next)); };
  double half = 0;
  for (const BaseAndNew& pair : pairs) half += weightOf(pair) * (0.5 - 1e-12);
  const auto middleOf = [&](auto&& ordered) {
    double seen = 0;
    const BaseAndNew pair =
        *std::ranges::find_if(ordered, [&](const BaseAndNew& one) { return (seen += weightOf(one)) >= half; });
    return pair.next / pair.base;
  };
  return std::sqrt(middleOf(pairs) * middleOf(pairs | std::views::reverse));
}

// The squared z-score of the difference between two parts' ratios.
double disagreement(BaseAndNew one, BaseAndNew other, BaseAndNew tick) {
  const BaseAndNew both{.base = (one.base + other.base) / tick.base, .next = (one.next + other.next) / tick.next};
  if (!isShared(both)) return 0;
  const auto squared = [&](BaseAndNew part) {
    return std::pow(
        countDeviation({.base = part.base / tick.base, .next = part.next / tick.next}, both.next / both.base), 2);
  };
  return squared(one) + squared(other);
}

// Splits the tree into regions, by cutting off the subtrees whose ratio differs significantly from the rest's. Ratios
// are then taken within each region, because a function that is called both inside and outside a changed subtree has a
// mix of two.
Column<NodeId, uint8_t> regionsOf(const CallTree& tree, BaseAndNew tick) {
  constexpr uint8_t kMostRegions = 6;
  constexpr double kBeyondDoubt = 16; // four standard deviations
  Column<NodeId, uint8_t> regions(tree.parent.size());
  // Each wide node's value outside the regions found so far. The callers of a wide node are wide too.
  std::map<NodeId, BaseAndNew> left;
  const double least = tree.width[kRoot<NodeId>] / 50;
  for (const NodeId node : tree.parent.ids()) {
    if (tree.width[node] >= least) left[node] = {.base = tree.base.total[node], .next = tree.total[node]};
  }
  for (uint8_t region = 1; region < kMostRegions; ++region) {
    const BaseAndNew all = left[kRoot<NodeId>];
    NodeId best = kRoot<NodeId>;
    double most = kBeyondDoubt;
    for (const auto& [node, own] : left) {
      if (regions[node] != 0 || node == kRoot<NodeId>) continue;
      const double evidence = disagreement(own, {.base = all.base - own.base, .next = all.next - own.next}, tick);
      if (evidence > most) std::tie(best, most) = std::pair(node, evidence);
    }
    if (best == kRoot<NodeId>) break;
    regions[best] = region;
    for (const NodeId node : idRange<NodeId>(indexOf(best), regions.size())) {
      if (regions[node] == 0 && regions[tree.parent[node]] == region) regions[node] = region;
    }
    for (NodeId above = best; above != kRoot<NodeId>;) {
      above = tree.parent[above];
      left[above] = {.base = left[above].base - left[best].base, .next = left[above].next - left[best].next};
    }
  }
  return regions;
}

// Repeatedly takes the functions that agree with the median as a cluster, while the rest differ significantly.
void addClusters(std::vector<BaseAndNew> pairs, BaseAndNew tick, std::vector<Cluster>& clusters) {
  constexpr int kMostClusters = 4;
  std::erase_if(pairs, [](const BaseAndNew& pair) { return !isShared(pair); });
  std::vector<std::vector<BaseAndNew>> pending = {std::move(pairs)};
  for (int found = 0; !pending.empty() && found < kMostClusters;) {
    std::vector<BaseAndNew> members = std::move(pending.back());
    pending.pop_back();
    if (members.empty()) continue;
    const double centre = std::log(medianRatio(members, tick).scale);
    for (const double direction : {-1, 1}) {
      const auto isClose = [&](const BaseAndNew& pair) {
        return (logRatio(pair) - centre) * direction <
               std::max(3.5 * std::sqrt(ratioVariance(pair, tick)), 2 * kSameWithin);
      };
      const auto far = std::ranges::partition(members, isClose);
      pending.emplace_back(far.begin(), far.end());
      members.erase(far.begin(), far.end());
    }
    clusters.push_back(medianRatio(std::move(members), tick));
    ++found;
  }
}

// Merges the clusters that agree, and sorts them by weight, heaviest first.
std::vector<Cluster> joined(std::vector<Cluster> clusters) {
  sortStably(clusters, std::greater{}, &Cluster::weight);
  std::vector<Cluster> distinct;
  for (const Cluster& cluster : clusters) {
    const auto twin = std::ranges::find_if(
        distinct, [&](const Cluster& other) { return std::abs(std::log(cluster.scale / other.scale)) < kSameWithin; });
    if (twin == distinct.end()) {
      distinct.push_back(cluster);
    } else {
      twin->weight += cluster.weight;
      twin->value += cluster.value;
    }
  }
  return distinct;
}

} // namespace

Cluster medianRatio(std::vector<BaseAndNew> pairs, BaseAndNew valuePerSample) {
  std::erase_if(pairs, [](const BaseAndNew& pair) { return !isShared(pair); });
  sortStably(pairs, {}, [](const BaseAndNew& pair) { return pair.next / pair.base; });
  Cluster cluster;
  if (pairs.empty()) return cluster;
  BaseAndNew pooled;
  for (const BaseAndNew& pair : pairs) {
    pooled += pair;
    cluster.weight += std::sqrt(smaller(pair));
    cluster.value += smaller(pair);
  }
  // If one side is much shorter, the median is biased: its high counts get the weight, and its low ones are zero. So it
  // is taken again after scaling the sides to match, without the functions that are too small to be sure to appear.
  const double rough = weightedMedian(pairs, 1);
  if (valuePerSample.base > 0) {
    constexpr double kLeastTicks = 3;
    const double ofBase = 1 / (1 + (rough * valuePerSample.base / valuePerSample.next));
    const auto isSmall = [&](const BaseAndNew& pair) {
      return ((pair.base / valuePerSample.base) + (pair.next / valuePerSample.next)) * std::min(ofBase, 1 - ofBase) <
             kLeastTicks;
    };
    if (pairs.size() - std::ranges::count_if(pairs, isSmall) >= kLeastSharedFunctions) std::erase_if(pairs, isSmall);
    double precision = 0;
    for (const BaseAndNew& pair : pairs) precision += 1 / ratioVariance(pair, valuePerSample);
    // A median is less precise than a mean by this much.
    cluster.variance = std::numbers::pi / 2 / precision;
  }
  cluster.scale = weightedMedian(pairs, rough);
  // If the median agrees with the ratio of the sums, which uses every sample, it is about as precise as that ratio.
  cluster.variance = std::min(cluster.variance, ratioVariance(pooled, valuePerSample) +
                                                    std::pow(logRatio(pooled) - std::log(cluster.scale), 2));
  return cluster;
}

std::optional<TypicalScale> typicalScale(const CallTree& tree, size_t groupCount, BaseAndNew valuePerSample,
                                         double expected) {
  const auto selfsWhere = [&](const auto& isInside) {
    std::vector<BaseAndNew> selfs(groupCount);
    for (const NodeId node : parentsFirst(tree.parent)) {
      if (!isInside(node) || (tree.self[node] == 0 && tree.base.self[node] == 0)) continue;
      selfs[indexOf(tree.group[node])].base += tree.base.self[node];
      selfs[indexOf(tree.group[node])].next += tree.self[node];
    }
    return selfs;
  };
  const std::vector<BaseAndNew> all = selfsWhere([](NodeId) { return true; });
  if (std::cmp_less(std::ranges::count_if(all, isShared), kLeastSharedFunctions)) return std::nullopt;

  const bool isCounted = valuePerSample.base > 0 && valuePerSample.next > 0;
  const BaseAndNew tick = ticksOrNominal(valuePerSample, tree);
  const Column<NodeId, uint8_t> regions = regionsOf(tree, tick);
  std::vector<Cluster> clusters;
  const int last = std::ranges::max(regions);
  for (int region = last; region >= 0; --region) {
    addClusters(last == 0 ? all : selfsWhere([&](NodeId node) { return std::cmp_equal(regions[node], region); }), tick,
                clusters);
  }
  Cluster sum;
  for (Cluster& cluster : clusters) {
    sum.weight += cluster.weight;
    sum.value += cluster.value;
    if (!isCounted) cluster.variance = 0;
  }
  clusters = joined(std::move(clusters));
  // Weights are square roots, which undercount a few large functions, so a tenth of the value also qualifies.
  std::erase_if(clusters, [&](const Cluster& cluster) {
    return cluster.weight < sum.weight / 10 && cluster.value < sum.value / 10;
  });
  if (clusters.empty()) return TypicalScale{.chosen = medianRatio(all, isCounted ? tick : BaseAndNew{})};

  const auto nearest = std::ranges::min_element(
      clusters, {}, [&](const Cluster& cluster) { return std::abs(std::log(cluster.scale / expected)); });
  TypicalScale typical{.chosen = *nearest};
  clusters.erase(nearest);
  if (!clusters.empty() && clusters.front().weight >= sum.weight / 5) typical.other = clusters.front();
  return typical;
}

} // namespace flamelet
