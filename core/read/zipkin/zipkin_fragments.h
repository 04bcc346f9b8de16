#pragma once

#include "base/hash_index.h"
#include "model/traces_builder.h"

#include <array>

namespace flamelet::zipkin {

struct Endpoint {
  enum Part : uint8_t { Service, Ipv4, Ipv6, Port };

  std::array<StringId, 4> parts{}; // empty where the file has none

  bool operator==(const Endpoint&) const = default;
  uint64_t hash() const { return hashWords(parts[Service], parts[Ipv4], parts[Ipv6], parts[Port]); }
};

// Extra columns for the builder's spans, which are still one for each record of the file.
struct Records {
  Records() { endpoints.intern({}); }

  Interner<ResourceId, Endpoint> endpoints; // a span's resource is the index of its local endpoint
  Column<SpanId, std::optional<int64_t>> durationNs;
};

// Turns records into spans by the rules of Zipkin's UI, Lens: merges the fragments of one span, marks servers that
// share their client's id without the `shared` flag, and sets each span's end.
void joinFragments(Records& records, TracesBuilder& builder, Warnings& warnings);

} // namespace flamelet::zipkin
