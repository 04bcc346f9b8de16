#include "view/trace_set.h"

#include "read/span_keys.h"

#include <algorithm>
#include <numeric>

namespace flamelet {

TraceSet::TraceSet(const Traces* traces, Warnings& warnings)
    : traces_(traces), forest_(linkSpans(*traces, warnings)),
      services_(countServices(*traces, forest_.spansByTrace.all())), colors_(traces->strings.size()) {
  ColorDealer dealer;
  for (const ServiceCount& service : services_) colors_[service.name] = dealer.deal(traces->strings[service.name]);
}

uint64_t TraceSet::errorCount() const {
  return std::accumulate(traces_->spans.isError.begin(), traces_->spans.isError.end(), uint64_t{0});
}

Result<const TraceSummary*> TraceSet::find(const std::optional<std::string>& id) const {
  if (!id) return &forest_.traces.front();
  const auto keyOf = [&](const TraceSummary& trace) { return traces_->traces.key[trace.id]; };
  const auto found = std::ranges::find(forest_.traces, parseTraceKey(*id), keyOf);
  if (found != forest_.traces.end()) return &*found;
  return badRequest(
      concat("There is no trace ", excerpt(*id), ". The longest is ", excerpt(idOf(forest_.traces.front())), "."));
}

} // namespace flamelet
