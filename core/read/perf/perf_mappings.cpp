#include "read/perf/perf_mappings.h"

#include <algorithm>
#include <iterator>

namespace flamelet::perf {

void Mappings::add(const MmapLine& event) {
  const Mapping mapping{.path = builder_->string(event.path),
                        .buildId = builder_->string(event.buildId),
                        .start = event.start,
                        .limit = event.start + event.size,
                        .fileOffset = event.fileOffset};
  byPathAndStart_[{mapping.path, mapping.start}] = mapping;
  if (binaryOfPath_.size() <= indexOf(mapping.path)) binaryOfPath_.resize(indexOf(mapping.path) + 1);
  Binary& binary = binaryOfPath_[mapping.path];
  binary = {.buildId = mapping.buildId, .mappedEnd = std::max(binary.mappedEnd, event.fileOffset + event.size)};
}

MappingId Mappings::find(StringId path, uint64_t address, bool mayBeOffset) {
  if (path == StringId::Empty) return kNone<MappingId>;
  const Binary binary = indexOf(path) < binaryOfPath_.size() ? binaryOfPath_[path] : Binary{};
  const bool isOffset = mayBeOffset && address < binary.mappedEnd;
  if (const auto next = byPathAndStart_.upper_bound({path, address}); !isOffset && next != byPathAndStart_.begin()) {
    const Mapping& below = std::prev(next)->second;
    if (below.path == path && address < below.limit) return builder_->mapping(below);
  }
  return builder_->mapping({.path = path, .buildId = binary.buildId});
}

} // namespace flamelet::perf
