#pragma once

#include "base/result.h"
#include "trace/span_tree.h"
#include "view/display.h"

namespace flamelet {

// The traces of one document, linked, with what all views of them share.
class TraceSet {
public:
  // The traces outlive the set.
  TraceSet(const Traces* traces, Warnings& warnings);

  const Traces& traces() const { return *traces_; }
  const SpanForest& forest() const { return forest_; }
  const std::vector<ServiceCount>& services() const { return services_; }
  uint64_t errorCount() const;

  // The longest if no id is given. The id may be in any spelling.
  Result<const TraceSummary*> find(const std::optional<std::string>& id) const;

  std::string_view idOf(const TraceSummary& trace) const {
    return traces_->strings[traces_->traces.spelling[trace.id]];
  }
  uint8_t colorOf(StringId service) const { return colors_[service]; }

private:
  const Traces* traces_;
  SpanForest forest_;
  std::vector<ServiceCount> services_;
  Column<StringId, uint8_t> colors_;
};

} // namespace flamelet
