#pragma once

#include "base/result.h"
#include "fold/fold.h"
#include "trace/trace_study.h"

#include <memory>

namespace flamelet {

// The traces of one document, linked. It keeps the last of each costly thing that it was asked for.
class TraceSet {
public:
  // The traces outlive the set.
  TraceSet(const Traces* traces, Warnings& warnings);
  TraceSet(const TraceSet&) = delete;
  TraceSet& operator=(const TraceSet&) = delete;
  ~TraceSet() = default;

  const Traces& traces() const { return *forest_.traces; }
  const SpanForest& forest() const { return forest_; }
  size_t size() const { return recorded_.size(); }
  uint64_t errorCount() const;

  // The longest as recorded, if no id is given. The id may be in any spelling, or the start of only one.
  Result<TraceId> find(const std::optional<std::string>& id) const;

  // The longest as recorded first.
  const std::vector<TraceSummary>& summaries(Clocks clocks);
  std::shared_ptr<TraceStudy> study(TraceId trace, Clocks clocks);
  std::shared_ptr<const Folded> folded(const FoldOptions& options);

private:
  SpanForest forest_;
  std::vector<TraceSummary> recorded_;
  std::vector<TraceSummary> corrected_;
  std::shared_ptr<TraceStudy> study_;
  std::shared_ptr<const Folded> folded_;
};

} // namespace flamelet
