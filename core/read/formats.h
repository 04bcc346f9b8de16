#pragma once

#include "read/reader.h"

#include <memory>
#include <string_view>

namespace flamelet {

// A file is recognised by this much of its start and no more, so the choice cannot depend on how it arrives.
inline constexpr size_t kHeadSize = size_t{64} * 1024;

inline constexpr std::string_view kWhatIsRead =
    "Flamelet reads folded stacks, pprof, perf script, .cpuprofile, speedscope, Chrome traces and flame graph SVGs, "
    "and "
    "spans from OTLP, Jaeger, Zipkin v2, Datadog and OpenTelemetry's console exporters.";

struct Format {
  std::string_view name;
  bool (*recognises)(std::string_view head);
  std::unique_ptr<Reader> (*makeReader)(const ReadContext& context) = nullptr;
};

// Throws BadInput, with advice where the format is known but not read.
const Format& formatOf(std::string_view head);

} // namespace flamelet
