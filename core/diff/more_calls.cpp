#include "diff/more_calls.h"

#include "base/sort.h"
#include "query/totals.h"

namespace flamelet {
namespace {

constexpr double kLeastEvidence = 2; // the logarithm of a likelihood ratio
constexpr double kMostMisfit = 2.5;  // in standard deviations
constexpr double kLeastTicksBefore = 10;
// Address randomisation moves code by whole pages.
constexpr uint64_t kPlaces = 4096;

double squared(double value) { return value * value; }

} // namespace

CallRateTest::CallRateTest(const Ledger* ledger)
    : ledger_(ledger), ownCosts_(ledger->selfsByOwner()), stackTotals_(ledger->result.stacks.parent.size()) {
  const QueryResult& result = ledger->result;
  const Profile& profile = *result.profile;
  const Metric* const spans = profile.isOfSpans() ? findMetric(profile, "spans").value_or(nullptr) : nullptr;
  for (const SampleId sample : result.isChosen.ids()) {
    const StackId stack = result.stacks.ofSample[sample];
    if (stack == kNone<StackId> || !result.base) continue;
    stackTotals_[stack] += spans == nullptr
                               ? BaseAndNew{.base = result.base->values[sample], .next = result.metric.values[sample]}
                               : BaseAndNew{.base = spans->values[sample] * result.isInBase[sample],
                                            .next = spans->values[sample] * result.isChosen[sample]};
  }
  if (spans == nullptr) stackTotals_ = subtreeSums(result.stacks.parent, std::move(stackTotals_));
  const auto callAt = [&](StackId stack) { return ledger->attribution.call[result.tree.nodeOfStack[stack]]; };
  stacksOfCall_ = {ledger->attribution.parent.size(), parentsFirst(result.stacks.parent), [&](StackId stack) {
                     return callAt(stack) == callAt(result.stacks.parent[stack]) ? 0 : indexOf(callAt(stack));
                   }};
}

bool CallRateTest::hasMoreSpans(const CallEdge& edge) const {
  BaseAndNew spans;
  for (const CallId call : edge.calls) {
    for (const StackId stack : stacksOfCall_[indexOf(call)]) spans += stackTotals_[stack];
  }
  // True if the extra spans, at what one cost before, make up most of the growth.
  return ledger_->growthOf(spans) > 0 && ledger_->growthOf(spans) * ledger_->before(edge.value) >=
                                             ledger_->growthOf(edge.value) * ledger_->before(spans) / 2;
}

// Positive if a part more likely grew as the whole did than not at all.
double CallRateTest::evidenceOfRatio(BaseAndNew part, BaseAndNew whole) const {
  const BaseAndNew ticks = ledger_->ticksOf(part);
  const BaseAndNew all = ledger_->ticksOf(whole);
  return (squared(countDeviation(ticks, ledger_->expectedTickRatio())) -
          squared(countDeviation(ticks, (all.next + 1) / (all.base + 1)))) /
         2;
}

// The same for all but the part that grew most, which grows under either explanation.
double CallRateTest::evidenceInRest(const Parts& parts, BaseAndNew whole, double leastShare) const {
  if (parts.empty()) return 0;
  const BaseAndNew most =
      std::ranges::max(parts | std::views::values, {}, [&](const BaseAndNew& part) { return ledger_->growthOf(part); });
  const BaseAndNew rest{.base = whole.base - most.base, .next = whole.next - most.next};
  // A sliver of a long recording is significant, and says little.
  return ledger_->before(rest) < leastShare * ledger_->before(whole) ? 0 : evidenceOfRatio(rest, whole);
}

// Positive if the function that grew most under a call has grown alike outside it, as a slower shared helper does.
double CallRateTest::evidenceElsewhere(const Parts& byOwner) const {
  if (byOwner.empty()) return 0;
  const auto [owner, inside] =
      *std::ranges::max_element(byOwner, {}, [&](const auto& part) { return ledger_->growthOf(part.second); });
  BaseAndNew outside = ownCosts_[idAt<GroupId>(owner)];
  outside -= inside;
  return evidenceOfRatio(outside, inside);
}

// How far the parts are from having one ratio, by the G-test. Growth in one part would move the shares by
// about its own share of the whole, so much less than that counts as none.
double CallRateTest::misfitOf(const Parts& parts) const {
  constexpr double kLeastTicks = 5;
  BaseAndNew all;
  std::vector<BaseAndNew> cells(1);
  for (const BaseAndNew& part : parts | std::views::values) {
    const BaseAndNew ticks = ledger_->ticksOf(part);
    all += ticks;
    (ticks.base + ticks.next < kLeastTicks ? cells.front() : cells.emplace_back()) += ticks;
  }
  if (all.base == 0 || all.next == 0) return 0;
  double statistic = 0;
  double moved = 0;
  double freedom = -1;
  for (const BaseAndNew& cell : cells) {
    statistic += squared(countDeviation(cell, all.next / all.base));
    moved += std::abs((cell.base / all.base) - (cell.next / all.next)) / 2;
    freedom += cell.base + cell.next > 0 ? 1 : 0;
  }
  const double grown = 1 - (all.base * ledger_->expectedTickRatio() / all.next);
  return freedom < 1 || moved < std::min(0.1, grown / 3) ? 0 : std::sqrt(2 * statistic) - std::sqrt((2 * freedom) - 1);
}

// The value at each line of the callee, or of its caller. Where there are no lines, addresses serve.
CallRateTest::Parts CallRateTest::placesOf(const CallEdge& edge, bool isOfCaller) const {
  const StackTree& stacks = ledger_->result.stacks;
  const Profile& profile = *ledger_->result.profile;
  Parts byFrame;
  for (const CallId call : edge.calls) {
    for (const StackId stack : stacksOfCall_[indexOf(call)])
      byFrame[indexOf(stacks.frame[isOfCaller ? stacks.parent[stack] : stack])] += stackTotals_[stack];
  }
  Parts places;
  for (const auto& [index, value] : byFrame) {
    const auto frame = idAt<FrameId>(index);
    if (frame == kNone<FrameId>) continue;
    const uint32_t line = sourceOf(profile, frame).line;
    const uint64_t function = isOfCaller ? indexOf(ledger_->result.grouping.groupOfFrame[frame]) : 0;
    places[(function * kPlaces) + ((line != 0 ? line : profile.frames[frame].address) % kPlaces)] += value;
  }
  return places;
}

// An edit elsewhere moves all of a function's places alike. This tries the shifts that line up its heaviest ones.
CallRateTest::Parts CallRateTest::alignedPlaces(const Parts& places) const {
  const auto heaviest = [&](double BaseAndNew::* side) {
    std::vector<uint64_t> keys;
    std::ranges::copy(places | std::views::keys, std::back_inserter(keys));
    sortStably(keys, std::greater{}, [&](uint64_t key) { return places.at(key).*side; });
    keys.resize(std::min<size_t>(keys.size(), 3));
    return keys;
  };
  Parts best = places;
  const std::vector<uint64_t> ofNew = heaviest(&BaseAndNew::next);
  for (const uint64_t from : heaviest(&BaseAndNew::base)) {
    for (const uint64_t to : ofNew) {
      Parts shifted;
      for (const auto& [place, value] : places) {
        shifted[(place + to - from) % kPlaces].base += value.base;
        shifted[place].next += value.next;
      }
      if (misfitOf(shifted) < misfitOf(best)) best = std::move(shifted);
    }
  }
  return best;
}

bool CallRateTest::hasNewCallSite(const CallEdge& edge) const {
  constexpr double kLeastShare = 0.15;
  const BaseAndNew all = ledger_->ticksOf(edge.value);
  int added = 0;
  for (const BaseAndNew& site : placesOf(edge, true) | std::views::values) {
    const BaseAndNew ticks = ledger_->ticksOf(site);
    added += (ticks.next >= kLeastShare * all.next ? 1 : 0) - (ticks.base >= kLeastShare * all.base / 2 ? 1 : 0);
  }
  return added > 0;
}

// True if the calls are as far from the caller's declaration as they were. False if the file does not say.
bool CallRateTest::isCallerUnedited(const CallEdge& edge) const {
  const StackTree& stacks = ledger_->result.stacks;
  const Profile& profile = *ledger_->result.profile;
  Parts offsets;
  for (const CallId call : edge.calls) {
    for (const StackId stack : stacksOfCall_[indexOf(call)]) {
      const FrameId id = stacks.frame[stacks.parent[stack]];
      const Frame frame = id == kNone<FrameId> ? Frame{} : profile.frames[id];
      const uint32_t declared = id == kNone<FrameId> || frame.isToldApart ? 0 : profile.functions[frame.function].line;
      if (declared == 0) return false;
      offsets[frame.line - declared] += stackTotals_[stack];
    }
  }
  return misfitOf(offsets) <= kMostMisfit;
}

bool CallRateTest::isMoreFrequent(const CallEdge& edge, const Column<CallId, BaseAndNew>& totals) const {
  const QueryResult& result = ledger_->result;
  if (result.profile->isOfSpans()) return result.metric.name != "errors" && hasMoreSpans(edge);
  // A function that became slower did so for all of its callers.
  const bool hasOtherCallers =
      ledger_->ticksOf(edge.ofOtherCallers).base + ledger_->ticksOf(edge.ofOtherCallers).next >= 5;
  const double ofOthers = hasOtherCallers ? evidenceOfRatio(edge.ofOtherCallers, edge.value) : 0;
  if (ofOthers > kLeastEvidence) return false;
  const bool isOnlyHere = ofOthers < -kLeastEvidence;
  if (!isOnlyHere && ledger_->ticksOf(edge.value).base < kLeastTicksBefore) return false;

  // The callee's own cost has the key 0.
  Parts byCallee;
  for (const CallId call : edge.calls) {
    byCallee[0] += totals[call];
    for (const CallId child : ledger_->attribution.children[indexOf(call)]) {
      byCallee[indexOf(ledger_->attribution.owner[child])] += totals[child];
      byCallee[0] -= totals[child];
    }
  }
  const bool isMostlyOwn = ledger_->growthOf(byCallee[0]) > ledger_->growthOf(edge.value) / 2;
  const bool areCalleesAlike = evidenceInRest(byCallee, edge.value) > kLeastEvidence;
  const bool isCallerChanged = isOnlyHere || hasNewCallSite(edge);
  if (misfitOf(byCallee) > kMostMisfit || !(isMostlyOwn || areCalleesAlike || isCallerChanged)) return false;

  Nodes nodes;
  for (const CallId call : edge.calls) ledger_->addNodesUnder(call, nodes);
  Parts byOwner;
  Parts byLibraryCall;
  Parts byLeaf;
  for (const NodeId node : nodes) {
    const GroupId library = ledger_->attribution.libraryCall[node];
    byOwner[indexOf(ledger_->ownerOf(node))] += ledger_->selfOf(node);
    byLibraryCall[indexOf(library)] += ledger_->selfOf(node);
    const GroupId function = ledger_->attribution.function[node];
    byLeaf[indexOf(function == GroupId::Empty ? result.tree.group[node] : function)] += ledger_->selfOf(node);
  }
  if (evidenceElsewhere(byOwner) > std::max(kLeastEvidence, evidenceInRest(byOwner, edge.value))) return false;
  const Parts byPlace = alignedPlaces(placesOf(edge, false));
  for (const Parts* const parts : std::array<const Parts*, 4>{&byOwner, &byLibraryCall, &byLeaf, &byPlace}) {
    if (misfitOf(*parts) > kMostMisfit) return false;
  }
  if (isCallerChanged) return true;
  if (!isMostlyOwn) return evidenceInRest(byOwner, edge.value) > kLeastEvidence;
  // One library call divides as before when it is only given more data, too.
  if (isCallerUnedited(edge)) {
    constexpr double kLeastRest = 0.15;
    return std::max(evidenceInRest(byLibraryCall, edge.value, kLeastRest),
                    evidenceInRest(byPlace, edge.value, kLeastRest)) > kLeastEvidence;
  }
  return areCalleesAlike || evidenceInRest(byLeaf, edge.value) > kLeastEvidence;
}

} // namespace flamelet
