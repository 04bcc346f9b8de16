#include "model/transfer.h"

// Each struct is taken apart whole, so that a member which is added to it and not here fails the build.
namespace flamelet {

void Transfer::carryBytes(void* bytes, size_t size) {
  if (size > 0) copy_({static_cast<char*>(bytes), size});
}

size_t Transfer::carrySize(size_t size) {
  carry(size);
  return size;
}

void Transfer::carry(std::string& text) {
  text.resize(carrySize(text.size()));
  carryBytes(text.data(), text.size());
}

void Transfer::carry(StringPool& strings) {
  PlainVector<char> all;
  PlainVector<size_t> sizes;
  for (const StringId id : strings.ids()) {
    sizes.push_back(strings[id].size());
    if (sizes.back() > 0) strings[id].copy(all.extend(sizes.back()), sizes.back());
  }
  (*this)(all, sizes);
  if (!isIn_) return;
  strings.reserve(sizes.size());
  const char* next = all.begin();
  for (const size_t size : sizes) strings.intern({std::exchange(next, next + size), size});
}

void Transfer::carry(Warning& warning) {
  auto& [code, message, count] = warning;
  (*this)(code, message, count);
}

void Transfer::carry(Metric& metric) {
  auto& [name, unit, kind, valuePerSample, values, isUnitAssumed, isTreeEstimated] = metric;
  (*this)(name, unit, kind, valuePerSample, values, isUnitAssumed, isTreeEstimated);
}

void Transfer::carry(Recording& recording) {
  auto& [name, start, duration, period, periodType, periodUnit, buildId, comments] = recording;
  (*this)(name, start, duration, period, periodType, periodUnit, buildId, comments);
}

void Transfer::carry(Profile& profile) {
  auto& [strings, functions, mappings, frames, lineages, labels, stacks, areStacksDistinct, labelSets, samples,
         chronology, metrics, defaultMetric, recordings, rootOfTrace, excerpts] = profile;
  auto& [stack, labelSet, recording, trace, time, span] = samples;
  (*this)(strings, functions, mappings, frames, lineages, labels, stacks.parent, stacks.frame, areStacksDistinct,
          labelSets.parent, labelSets.label, stack, labelSet.stored(), recording.stored(), trace, time, span,
          chronology, metrics, defaultMetric, recordings, rootOfTrace, excerpts);
}

void Transfer::carry(Traces::File& file) {
  auto& [name, firstSpan] = file;
  (*this)(name, firstSpan);
}

void Transfer::carry(Traces& traces) {
  auto& [strings, ofTraces, spans, resources, files, baseFiles] = traces;
  auto& [trace, key, spelling, parentKey, name, resource, scope, start, end, kind, isError, isShared, details] = spans;
  (*this)(strings, ofTraces.key, ofTraces.spelling, trace, key, spelling, parentKey, name, resource, scope, start, end,
          kind, isError, isShared, details, resources.service, resources.details, files, baseFiles);
}

} // namespace flamelet
