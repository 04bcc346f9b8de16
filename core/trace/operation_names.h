#pragma once

#include "base/hash_index.h"
#include "model/traces.h"

namespace flamelet {

enum class Peers : uint8_t { Alone, WithPaths };

// Gives spans that do the same thing the same name: ids are templated out, and a bare verb such as `GET` gains its
// route or peer.
class OperationNames {
public:
  // The traces must outlive this.
  explicit OperationNames(const Traces* traces, Peers peers = Peers::Alone) : traces_(traces), peers_(peers) {}

  StringId of(SpanId span);
  std::string_view operator[](StringId operation) const { return operations_[operation]; }

private:
  struct Known {
    StringId operation{};
    bool isBareVerb = false;
  };

  const Traces* traces_;
  Peers peers_;
  StringPool operations_;
  Interner<uint32_t, StringId> names_;
  std::vector<Known> known_;
};

} // namespace flamelet
