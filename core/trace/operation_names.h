#pragma once

#include "base/hash_index.h"
#include "model/traces.h"

namespace flamelet {

// With what differs from request to request taken out: `GET /users/{id}`, `SELECT * FROM t WHERE id = ?`.
std::string templated(std::string_view name);

// Names spans so that those which do the same thing are named alike, and others are not: templated, and a bare verb
// such as `GET` with its route or peer.
class OperationNames {
public:
  // The traces outlive this.
  explicit OperationNames(const Traces* traces) : traces_(traces) {}

  StringId of(SpanId span);
  std::string_view operator[](StringId operation) const { return operations_[operation]; }

private:
  struct Known {
    StringId operation{};
    bool isBareVerb = false;
  };

  const Traces* traces_;
  StringPool operations_;
  Interner<uint32_t, StringId> names_;
  std::vector<Known> known_;
};

} // namespace flamelet
