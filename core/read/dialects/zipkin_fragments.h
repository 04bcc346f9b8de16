#pragma once

#include "base/hash_index.h"
#include "read/traces_builder.h"

#include <array>

namespace flamelet::zipkin {

struct Endpoint {
  enum Part : uint8_t { Service, Ipv4, Ipv6, Port };

  std::array<StringId, 4> parts{}; // empty where the file has none

  bool operator==(const Endpoint&) const = default;
  uint64_t hash() const { return hashWords(parts[Service], parts[Ipv4], parts[Ipv6], parts[Port]); }
};

// What is kept beside the builder's spans while each is still one record of the file.
struct Records {
  Records() { endpoints.intern({}); }

  Interner<ResourceId, Endpoint> endpoints; // a span's resource is its local endpoint's place here
  Column<SpanId, std::optional<int64_t>> durationNs;
};

// Makes spans of the records by the rules of Zipkin's own UI, Lens: joins those that are parts of one span, marks
// the servers that share their client's id without saying so, and gives each span its end.
void joinFragments(Records& records, TracesBuilder& builder, Warnings& warnings);

} // namespace flamelet::zipkin
