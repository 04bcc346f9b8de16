#include "diff/request_spread.h"

#include "query/function_table.h"

namespace flamelet {
namespace {

// Sums of one function's values, taken a request at a time.
struct Moments {
  TraceId trace = kNone<TraceId>;
  double open = 0;
  double sum = 0;
  double squares = 0;

  void add(TraceId owner, double value) {
    if (std::exchange(trace, owner) != owner) close();
    open += value;
  }
  void close() {
    sum += open;
    squares += open * open;
    open = 0;
  }
  double deviations(double requests) const {
    return requests == 0 ? 0 : std::max(squares - (sum * sum / requests), 0.0);
  }
};

// Requests are compared within their kind, which is their root operation, so that differences between endpoints do not
// count as noise. The effect of a change in the mix of kinds counts as noise instead.
struct Tally {
  std::array<Moments, 2> ofKind; // the base's and the new side's, for the kind that is being added
  BaseAndNew sum;
  double squares = 0;
  double variance = 0; // of the growth, within the kinds
  double fromMix = 0;
  double fromMixSquared = 0;

  void closeKind(BaseAndNew requests, double scale, double rate) {
    auto [base, next] = std::exchange(ofKind, {});
    base.close();
    next.close();
    const double all = requests.base + requests.next;
    const double freedom = all - (requests.base > 0 ? 1 : 0) - (requests.next > 0 ? 1 : 0);
    const double ofOne = (base.deviations(requests.base) + next.deviations(requests.next)) / std::max(freedom, 1.0);
    const double shift = (base.sum + next.sum) / all * (requests.next - (rate * requests.base));
    sum = {.base = sum.base + base.sum, .next = sum.next + next.sum};
    squares += base.squares + next.squares;
    variance += ofOne * (requests.next + (scale * scale * requests.base));
    fromMix += shift;
    fromMixSquared += shift * shift;
  }

  RequestSpread spread(double scale) const {
    const double size = (sum.next + (scale * sum.base)) / 2;
    if (size <= 0) return {};
    return {.variancePerValue = (variance + std::max(fromMix * fromMix, fromMixSquared)) / size,
            .usualValue = squares / (sum.base + sum.next)};
  }
};

class SpreadMeter {
public:
  explicit SpreadMeter(const QueryResult* result)
      : result_(result), totals_(result->grouping.names.size()), selfs_(totals_.size()), isTouched_(totals_.size()),
        isOutermost_(outermostCalls(result->tree, totals_.size())), sums_(isOutermost_.size()),
        touchedBy_(sums_.size(), kNone<TraceId>) {}

  // Only the nodes that a request touches are summed, so that the work does not grow with the depth or the tree.
  void addSide(size_t side, const Metric& metric, std::span<const SampleId> samples) {
    const CallTree& tree = result_->tree;
    for (const SampleId sample : samples) {
      if (metric.values[sample] == 0) continue;
      const TraceId trace = result_->profile->samples.trace[sample];
      if (touchedBy_[kRoot<NodeId>] != trace) closeRequest(side);
      const NodeId leaf = tree.nodeOfStack[result_->stacks.ofSample[sample]];
      const auto before = std::ssize(nodes_);
      for (NodeId node = leaf; touchedBy_[node] != trace; node = tree.parent[node]) {
        touchedBy_[node] = trace;
        nodes_.push_back(node);
      }
      std::reverse(nodes_.begin() + before, nodes_.end());
      sums_[leaf] += metric.values[sample];
      selfs_[tree.group[leaf]].ofKind[side].add(trace, metric.values[sample]);
    }
    closeRequest(side);
  }

  void closeKind(BaseAndNew requests, double scale, double rate) {
    for (const GroupId group : std::exchange(groups_, {})) {
      isTouched_[group] = 0;
      totals_[group].closeKind(requests, scale, rate);
      selfs_[group].closeKind(requests, scale, rate);
    }
  }

  void fill(NoiseModel& model) const {
    for (const Tally& tally : totals_) model.totalsByRequest.add(tally.spread(model.scale));
    for (const Tally& tally : selfs_) model.selfsByRequest.add(tally.spread(model.scale));
  }

private:
  void closeRequest(size_t side) {
    for (; !nodes_.empty(); nodes_.pop_back()) {
      const NodeId node = nodes_.back();
      const GroupId group = result_->tree.group[node];
      const auto trace = std::exchange(touchedBy_[node], kNone<TraceId>);
      const double sum = std::exchange(sums_[node], 0);
      if (std::exchange(isTouched_[group], 1) == 0) groups_.push_back(group);
      if (isOutermost_[node] != 0 || node == kRoot<NodeId>) totals_[group].ofKind[side].add(trace, sum);
      if (node != kRoot<NodeId>) sums_[result_->tree.parent[node]] += sum;
    }
  }

  const QueryResult* result_;
  Column<GroupId, Tally> totals_;
  Column<GroupId, Tally> selfs_;
  GroupFlags isTouched_;
  std::vector<GroupId> groups_; // those that the kind has touched
  Column<NodeId, uint8_t> isOutermost_;
  Column<NodeId, double> sums_;
  Column<NodeId, TraceId> touchedBy_;
  std::vector<NodeId> nodes_; // those that the request has touched, each after its parent
};

} // namespace

Column<LabelId, BaseAndNew> countRequestsByRoot(const QueryResult& result) {
  const Profile& profile = *result.profile;
  Column<LabelId, BaseAndNew> counts;
  const auto count = [&](const SampleFlags& isChosen, double BaseAndNew::* side) {
    TraceId last = kNone<TraceId>;
    for (const SampleId sample : isChosen.ids()) {
      const TraceId trace = profile.samples.trace[sample];
      if (isChosen[sample] == 0 || std::exchange(last, trace) == trace) continue;
      counts.resize(std::max<size_t>(counts.size(), indexOf(profile.rootOfTrace[trace]) + 1));
      ++(counts[profile.rootOfTrace[trace]].*side);
    }
  };
  count(result.isInBase, &BaseAndNew::base);
  count(result.isChosen, &BaseAndNew::next);
  return counts;
}

BaseAndNew countRequests(const QueryResult& result) {
  BaseAndNew sum;
  for (const BaseAndNew& count : countRequestsByRoot(result)) sum += count;
  return sum;
}

void measureRequestSpread(const QueryResult& result, const Metric& base, NoiseModel& model) {
  const BaseAndNew requests = countRequests(result);
  if (requests.base == 0 || requests.next == 0 || requests.base + requests.next < 3) return;
  // Root operations that are too rare to be compared alone share kind 0.
  std::vector<BaseAndNew> kinds(1);
  Column<LabelId, size_t> kindOfRoot;
  for (const BaseAndNew& count : countRequestsByRoot(result)) {
    const bool isCommon = count.base > 0 && count.next > 0 && count.base + count.next >= 6;
    if (isCommon) kinds.emplace_back();
    BaseAndNew& kind = kinds[kindOfRoot[kindOfRoot.add(isCommon ? kinds.size() - 1 : 0)]];
    kind += count;
  }
  const Profile& profile = *result.profile;
  const Buckets<SampleId> samples(kinds.size(), base.values.ids(), [&](SampleId sample) {
    const LabelId root = profile.rootOfTrace[profile.samples.trace[sample]];
    return indexOf(root) < kindOfRoot.size() ? kindOfRoot[root] : 0;
  });
  SpreadMeter meter(&result);
  for (size_t kind = 0; kind < kinds.size(); ++kind) {
    meter.addSide(0, base, samples[kind]);
    meter.addSide(1, result.metric, samples[kind]);
    meter.closeKind(kinds[kind], model.scale, requests.next / requests.base);
    model.degreesOfFreedom += std::max(kinds[kind].base - 1, 0.0) + std::max(kinds[kind].next - 1, 0.0);
  }
  meter.fill(model);
}

} // namespace flamelet
