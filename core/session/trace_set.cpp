#include "session/trace_set.h"

#include "read/span_keys.h"

#include <algorithm>
#include <bitset>
#include <numeric>

namespace flamelet {

TraceSet::TraceSet(const Traces* traces, Warnings& warnings)
    : traces_(traces), forest_(linkSpans(*traces, warnings)), services_(countServices(*traces, forest_.spansByTrace.all())),
      colors_(traces->strings.size()) {
  // A service's name picks its colour, so it is the same from file to file unless a busier service has taken it.
  std::bitset<kHues> taken;
  for (const ServiceCount& service : services_) {
    if (taken.all()) taken.reset();
    auto color = static_cast<uint8_t>(hashText(traces->strings[service.name]) % kHues);
    constexpr uint8_t kFarAround = 5; // has no factor in common with kHues, so it reaches them all
    while (taken[color]) color = (color + kFarAround) % kHues;
    taken[color] = true;
    colors_[service.name] = color;
  }
}

uint64_t TraceSet::errorCount() const { return std::accumulate(traces_->spans.isError.begin(), traces_->spans.isError.end(), uint64_t{0}); }

Result<const TraceSummary*> TraceSet::find(const std::optional<std::string>& id) const {
  if (!id) return &forest_.traces.front();
  const auto keyOf = [&](const TraceSummary& trace) { return traces_->traces.key[trace.id]; };
  const auto found = std::ranges::find(forest_.traces, parseTraceKey(*id), keyOf);
  if (found != forest_.traces.end()) return &*found;
  return badRequest(concat("There is no trace ", excerpt(*id), ". The longest is ", excerpt(idOf(forest_.traces.front())), "."));
}

} // namespace flamelet
