#pragma once

#include "query/query.h"
#include "trace/span_forest.h"

namespace flamelet {

// Which of a profile's samples were taken in which span. docs/span-profiles.md has the rules.
class SpanSamples {
public:
  // Both must outlive this.
  SpanSamples(const Profile* profile, const SpanForest* forest);

  bool isLinked() const { return isLinked_; }
  // For each span, whether it or a descendant has samples.
  const Column<SpanId, uint8_t>& marks() const { return hasSamples_; }

  // The samples of a span and of its descendants.
  SpanFilter of(SpanId span) const;
  // Those of the other spans of its operation, in the same process and within the time that the profile covers.
  SpanFilter ofPeers(SpanId span) const;
  // For each span, the sum of the values of its samples, without its descendants'.
  Column<SpanId, double> ownSums(const Column<SampleId, double>& values) const;

  // How much of a span's time the profiler ran, from 0 to 1; 1 if that is not known.
  double profiledShareOf(SpanId span) const;
  // From this share on, a span counts as profiled throughout.
  static constexpr double kWholeSpan = 0.9;
  // True if only times link the two, and nothing says which of several services the profile is of.
  bool isServiceUnknown() const { return isServiceUnknown_; }

  // Why a span's samples are approximate, or why it cannot have any; else empty.
  std::string caveatOf(SpanId span) const;
  // Why no span has samples.
  std::string whyUnlinked() const;

private:
  using ListId = uint32_t;
  static constexpr ListId kAll = 1; // when the match is by time

  void linkByIds();
  void lendRootSamples();
  void linkByTime();
  void placeSpansWithoutThread();
  double recordedShareOf(SpanId span) const;
  std::string caveatOfMatch(SpanId span) const;
  std::optional<int64_t> timeOf(SampleId sample) const;
  // The part of the span's borrowed list that lies within its time, as positions in the list.
  std::pair<size_t, size_t> windowOf(SpanId span) const;
  void addSamples(SpanId top, SampleFlags& isChosen, Column<SpanId, uint8_t>& isVisited) const;

  const Profile* profile_;
  const SpanForest* forest_;
  std::vector<std::vector<SampleId>> lists_{1}; // the first is empty; those that are borrowed are in the order of time
  Column<SpanId, ListId> stamped_;              // the samples that carry the span's id
  Column<SpanId, ListId> borrowed_;             // its local root's or its thread's, which count within its time
  Column<SpanId, uint8_t> hasSamples_;
  std::vector<Interval> recorded_;               // when the profiler ran; empty if that is not known
  Interval sampled_{.from = INT64_MAX, .to = 0}; // around all spans that have samples
  bool areTimesStated_ = false;
  bool isServiceUnknown_ = false;
  bool hasTimes_ = false;
  bool isLinked_ = false;
};

// True if a profile has what it takes to be linked with spans: their ids, or times of day.
bool canLinkToSpans(const Profile& profile);

// Accepts any spelling of the id. If several traces have it, prefers the one in `trace`.
Result<SpanId> findSpan(const SpanForest& forest, std::string_view id, TraceId trace);

// For a profile that is open without spans: the samples that carry this very id.
Result<SpanFilter> samplesWithSpanId(const Profile& profile, std::string_view id);

} // namespace flamelet
