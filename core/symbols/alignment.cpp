#include "symbols/alignment.h"

#include "base/function_ref.h"
#include "base/sort.h"

#include <cmath>
#include <span>

namespace flamelet {
namespace {

// A function that is not an anchor, with its place relative to the anchors around it.
struct Candidate {
  uint32_t index = 0; // in its list of sightings
  const Sighting* sighting = nullptr;
  StringId anchor{}; // the stem of the one before; empty if there is none
  uint64_t fromAnchor = 0;
  uint64_t toNext = 0; // these two are hashes that include the next anchor's stem, or 0 if there is none
  uint64_t gap = 0;
};

// A number of lines and a column, or within one line a number of columns.
uint64_t offsetBetween(uint64_t from, uint64_t to) {
  const uint64_t lines = (to >> 32U) - (from >> 32U);
  return lines == 0 ? to - from : (lines << 32U) | static_cast<uint32_t>(to);
}

bool haveAnyInCommon(const std::vector<StringId>& one, const std::vector<StringId>& other) {
  if (one.size() > other.size())
    return std::ranges::any_of(other, [&](StringId stem) { return std::ranges::binary_search(one, stem); });
  return std::ranges::any_of(one, [&](StringId stem) { return std::ranges::binary_search(other, stem); });
}

class Aligner {
public:
  Aligner(const std::vector<Sighting>* known, std::vector<Sighting>* seen, bool isSameBuild)
      : known_(known), seen_(seen), isSameBuild_(isSameBuild), isKnownTaken_(known->size()),
        isSeenTaken_(seen->size()) {}

  bool run() && {
    linkAnchors();
    isSameBuild_ &= !hasChanged_;
    std::vector<Candidate> olds = candidatesOf(*known_, isKnownTaken_);
    std::vector<Candidate> news = candidatesOf(*seen_, isSeenTaken_);
    eachRun(olds, news, [&](Run before, Run after) { alignBetweenAnchors(before, after); });
    if (!hasChanged_) return false;
    // A function may have moved past an anchor.
    const auto forgetAnchors = [](std::vector<Candidate>& candidates, const Flags& isTaken) {
      std::erase_if(candidates,
                    [&](const Candidate& one) { return isTaken[one.index] != 0 || !one.sighting->isCommon; });
      for (Candidate& one : candidates)
        one = {.index = one.index, .sighting = one.sighting, .fromAnchor = one.sighting->definition.order};
    };
    forgetAnchors(olds, isKnownTaken_);
    forgetAnchors(news, isSeenTaken_);
    eachRun(olds, news, [&](Run before, Run after) { linkInOrder(before, after); });
    return true;
  }

private:
  using Flags = Column<uint32_t, uint8_t>;
  using Run = std::span<const Candidate>;

  void link(uint32_t old, uint32_t next) {
    isKnownTaken_[old] = isSeenTaken_[next] = 1;
    (*seen_)[next].lineage = (*known_)[old].lineage;
    hasChanged_ |= (*seen_)[next].definition.order != (*known_)[old].definition.order;
  }

  // An anchor has a name that occurs once in the file, in both recordings.
  void linkAnchors() {
    struct Uses {
      uint32_t inKnown = 0;
      uint32_t inSeen = 0;
      uint32_t lastKnown = 0;
    };
    Interner<uint32_t, StringId> stems;
    Column<uint32_t, Uses> uses(known_->size() + seen_->size());
    for (const uint32_t index : isKnownTaken_.ids()) {
      Uses& ofStem = uses[stems.intern((*known_)[index].definition.stem)];
      ++ofStem.inKnown;
      ofStem.lastKnown = index;
    }
    for (const Sighting& one : *seen_) ++uses[stems.intern(one.definition.stem)].inSeen;
    for (const uint32_t index : isSeenTaken_.ids()) {
      const Definition& definition = (*seen_)[index].definition;
      const Uses& ofStem = uses[stems.find(definition.stem)];
      const bool isNamed =
          definition.kind != Definition::Kind::Anonymous && (definition.hasPosition || definition.order == 0);
      if (isNamed && ofStem.inKnown == 1 && ofStem.inSeen == 1) link(ofStem.lastKnown, index);
    }
  }

  static std::vector<Candidate> candidatesOf(const std::vector<Sighting>& sightings, const Flags& isAnchor) {
    std::vector<Candidate> candidates;
    Definition before;
    size_t firstInGap = 0;
    for (const uint32_t index : isAnchor.ids()) {
      const Definition& here = sightings[index].definition;
      if (isAnchor[index] == 0) {
        candidates.push_back({.index = index,
                              .sighting = &sightings[index],
                              .anchor = before.stem,
                              .fromAnchor = offsetBetween(before.order, here.order)});
      } else if (here.hasPosition) {
        for (; firstInGap < candidates.size(); ++firstInGap) {
          Candidate& one = candidates[firstInGap];
          one.toNext = hashWords(here.stem, offsetBetween(one.sighting->definition.order, here.order),
                                 one.sighting->definition.column());
          one.gap = hashWords(here.stem, offsetBetween(before.order, here.order));
        }
        before = here;
      }
    }
    return candidates;
  }

  // Visits the candidates of both lists that have the same stem and anchor.
  static void eachRun(std::vector<Candidate>& olds, std::vector<Candidate>& news, FunctionRef<Run, Run> visit) {
    const auto keyOf = [](const Candidate& one) { return pairOf(one.sighting->definition.stem, one.anchor); };
    for (std::vector<Candidate>* const list : {&olds, &news})
      sortStably(*list, {}, [&](const Candidate& one) { return std::pair(keyOf(one), one.index); });
    for (auto next = news.begin(); next != news.end();) {
      const auto after = std::ranges::equal_range(news, keyOf(*next), {}, keyOf);
      visit(std::ranges::equal_range(olds, keyOf(*next), {}, keyOf), after);
      next = after.end();
    }
  }

  static const Candidate* twinOf(const Candidate& one, Run others) {
    const auto twin = std::ranges::lower_bound(others, one.fromAnchor, {}, &Candidate::fromAnchor);
    return twin != others.end() && twin->fromAnchor == one.fromAnchor ? &*twin : nullptr;
  }

  // A rare function that only one side has is no sign of a change, since the other may just not have sampled it.
  static bool hasLostAny(Run side, Run others) {
    return std::ranges::any_of(
        side, [&](const Candidate& one) { return one.sighting->isCommon && twinOf(one, others) == nullptr; });
  }

  // A function that has moved may land where a much smaller one was.
  static bool hasAnyDwindled(Run side, Run others) {
    return std::ranges::any_of(side, [&](const Candidate& one) {
      const Candidate* const twin = twinOf(one, others);
      return one.sighting->isCommon && twin != nullptr && twin->sighting->share * 10 < one.sighting->share;
    });
  }

  void alignBetweenAnchors(Run olds, Run news) {
    if (olds.empty()) return;
    const bool looksEdited =
        hasLostAny(olds, news) || hasLostAny(news, olds) || (hasAnyDwindled(olds, news) && hasAnyDwindled(news, olds));
    if (!isSameBuild_ && looksEdited) return linkInOrder(olds, news);
    for (const Candidate& next : news) {
      if (const Candidate* const old = twinOf(next, olds); old != nullptr && isKnownTaken_[old->index] == 0)
        link(old->index, next.index);
    }
    if (!isSameBuild_ && olds.front().gap != news.front().gap) linkInOrder(olds, news);
  }

  // 0 if they cannot be one function. Functions with more samples get first pick.
  float likeness(const Candidate& old, const Candidate& next) const {
    if (isKnownTaken_[old.index] != 0 || isSeenTaken_[next.index] != 0) return 0;
    const Sighting& one = *old.sighting;
    const Sighting& other = *next.sighting;
    const bool isInPlace = old.fromAnchor == next.fromAnchor || (old.toNext != 0 && old.toNext == next.toNext);
    const bool sharesCaller = haveAnyInCommon(one.callers, other.callers);
    const bool sharesCallee = haveAnyInCommon(one.callees, other.callees);
    if (!isInPlace) {
      const bool hasLostLines = old.gap == 0 || old.gap != next.gap;
      const bool mayHaveMoved = hasLostLines || old.fromAnchor >> 32U == next.fromAnchor >> 32U;
      const bool differsInside = !sharesCallee && !one.callees.empty() && !other.callees.empty();
      if (!mayHaveMoved || !sharesCaller || (differsInside && !hasChanged_ && !other.hasLocalCaller)) return 0;
    }
    const bool hasSameColumn = one.definition.column() != 0 && one.definition.column() == other.definition.column();
    const int evidence =
        (isInPlace ? 1 : 0) + (hasSameColumn ? 1 : 0) + (sharesCaller ? 4 : 0) + (sharesCallee ? 3 : 0);
    return static_cast<float>(evidence * std::sqrt(std::min(one.share, other.share) + 1e-9));
  }

  // Finds the pairing with the most likeness that keeps the order. Very long runs are paired a part at a time.
  void linkInOrder(Run olds, Run news) {
    constexpr size_t kLongestPart = 1500;
    for (size_t parts = (std::max(olds.size(), news.size()) / kLongestPart) + 1; parts > 0; --parts) {
      const Run before = olds.first(olds.size() / parts);
      const Run after = news.first(news.size() / parts);
      linkPart(before, after);
      olds = olds.subspan(before.size());
      news = news.subspan(after.size());
    }
  }

  void linkPart(Run olds, Run news) {
    const size_t width = news.size() + 1;
    std::vector<float> table((olds.size() + 1) * width);
    const auto best = [&](size_t old, size_t next) -> float& { return table[(old * width) + next]; };
    for (size_t old = olds.size(); old-- > 0;) {
      for (size_t next = news.size(); next-- > 0;)
        best(old, next) = std::max(
            {best(old + 1, next), best(old, next + 1), best(old + 1, next + 1) + likeness(olds[old], news[next])});
    }
    for (size_t old = 0, next = 0; old < olds.size() && next < news.size();) {
      if (best(old, next) == best(old + 1, next)) {
        ++old;
      } else if (best(old, next) == best(old, next + 1)) {
        ++next;
      } else {
        link(olds[old++].index, news[next++].index);
      }
    }
  }

  const std::vector<Sighting>* known_;
  std::vector<Sighting>* seen_;
  bool isSameBuild_;
  Flags isKnownTaken_;
  Flags isSeenTaken_;
  bool hasChanged_ = false;
};

} // namespace

bool inheritLineages(const std::vector<Sighting>& known, std::vector<Sighting>& seen, bool isSameBuild) {
  return Aligner(&known, &seen, isSameBuild).run();
}

} // namespace flamelet
