#pragma once

#include "diff/ledger.h"

#include <map>

namespace flamelet {

// All the calls from one own function to another.
struct CallEdge {
  GroupId caller{}; // empty if the callee is an outermost own function
  GroupId callee{};
  std::vector<CallId> calls;
  BaseAndNew value;
  BaseAndNew ofOtherCallers; // the rest of the callee's total
  BaseAndNew callerTotal;
};

// Tells whether calls that grew became more frequent, or each became slower. Spans are counted. Samples are not, so
// the answer is inferred: a function that only runs more often divides its time as it did before.
class CallRateTest {
public:
  explicit CallRateTest(const Ledger* ledger);

  // `totals` are the ledger's values for each call and those below it.
  bool isMoreFrequent(const CallEdge& edge, const Column<CallId, BaseAndNew>& totals) const;

private:
  using Parts = std::map<uint64_t, BaseAndNew>;

  bool hasMoreSpans(const CallEdge& edge) const;
  double evidenceOfRatio(BaseAndNew part, BaseAndNew whole) const;
  double evidenceInRest(const Parts& parts, BaseAndNew whole, double leastShare = 0.02) const;
  double evidenceElsewhere(const Parts& byOwner) const;
  double misfitOf(const Parts& parts) const;
  Parts placesOf(const CallEdge& edge, bool isOfCaller) const;
  Parts alignedPlaces(const Parts& places) const;
  bool hasNewCallSite(const CallEdge& edge) const;
  bool isCallerUnedited(const CallEdge& edge) const;

  const Ledger* ledger_;
  Column<GroupId, BaseAndNew> ownCosts_;
  Column<StackId, BaseAndNew> stackTotals_; // for spans, their numbers
  Buckets<StackId> stacksOfCall_;           // those at which a call starts
};

} // namespace flamelet
