#pragma once

#include "model/profile_builder.h"
#include "read/perf/perf_lines.h"

#include <map>
#include <utility>

namespace flamelet::perf {

// Finds the mapping of a frame from its module and address, using the file's mmap events if it has any.
class Mappings {
public:
  explicit Mappings(ProfileBuilder* builder) : builder_(builder) {}

  void add(const MmapLine& event);
  // If false, all the addresses of a binary have one mapping.
  bool hasRanges() const { return !byPathAndStart_.empty(); }

  // In a call graph, perf prints a user-space address as an offset in the binary; early versions printed it as it was.
  // An address that `mayBeOffset` is taken for one if it fits in the file. An offset, or an address that is in no
  // range, gets a mapping that has only the path and the build id.
  MappingId find(StringId path, uint64_t address, bool mayBeOffset);

private:
  struct Binary {
    StringId buildId{};     // from its latest event
    uint64_t mappedEnd = 0; // the file offset at which its last mapped segment ends
  };

  ProfileBuilder* builder_;
  std::map<std::pair<StringId, uint64_t>, Mapping> byPathAndStart_;
  Column<StringId, Binary> binaryOfPath_;
};

} // namespace flamelet::perf
