#include "merge/merge_traces.h"

#include "base/hash_index.h"
#include "base/unique_names.h"
#include "model/span_ids.h"

namespace flamelet {
namespace {

class TraceMerger {
public:
  void beginOtherSide() {
    std::swap(otherSide_, keys_);
    merged_.baseFiles = merged_.files.size();
    firstOfSide_ = merged_.traces.key.size();
  }

  void add(const Traces& file) {
    strings_ = {};
    for (const StringId text : file.strings.ids()) strings_.add(merged_.strings.intern(file.strings[text]));
    for (const auto& [name, first] : file.files)
      merged_.files.push_back({.name = fileNames_.unlikeTheOthers(name),
                               .firstSpan = idAt<SpanId>(merged_.spans.key.size() + indexOf(first))});
    Column<TraceId, TraceId> traces;
    for (const TraceId trace : file.traces.key.ids()) traces.add(addTrace(file, trace));
    Column<ResourceId, ResourceId> resources;
    for (const ResourceId resource : file.resources.service.ids()) resources.add(addResource(file, resource));

    const auto& from = file.spans;
    auto& to = merged_.spans;
    for (const SpanId span : from.key.ids()) {
      to.trace.add(traces[from.trace[span]]);
      to.key.add(from.key[span]);
      to.spelling.add(from.spelling[span] == kNone<StringId> ? kNone<StringId> : strings_[from.spelling[span]]);
      to.parentKey.add(from.parentKey[span]);
      to.name.add(strings_[from.name[span]]);
      to.resource.add(resources[from.resource[span]]);
      to.scope.add(strings_[from.scope[span]]);
      to.startNs.add(from.startNs[span]);
      to.endNs.add(from.endNs[span]);
      to.kind.add(from.kind[span]);
      to.isError.add(from.isError[span]);
      to.isShared.add(from.isShared[span]);
      copyDetails(from.details, span, to.details);
    }
  }

  Traces finish() && {
    reconcileIds(merged_, idAt<TraceId>(firstOfSide_));
    return std::move(merged_);
  }

private:
  template <class Owner> void copyDetails(const DetailLog<Owner>& from, Owner owner, DetailLog<Owner>& to) const {
    from.each(owner, [&](const Detail& detail) {
      to.add({.kind = detail.kind, .key = strings_[detail.key], .text = detail.text});
    });
    to.closeOwner();
  }

  TraceId addTrace(const Traces& file, TraceId trace) {
    const TraceKey key = file.traces.key[trace];
    const size_t index = firstOfSide_ + indexOf(keys_.intern(key));
    if (index == merged_.traces.key.size()) {
      const std::string_view suffix = otherSide_.find(key) == kNone<TraceId> ? "" : "#2";
      // The renamed trace gets a new key, so that it stays separate if a snapshot of this is merged again.
      merged_.traces.key.add(suffix.empty() ? key : TraceKey{.high = ~key.high, .low = key.hash()});
      merged_.traces.spelling.add(merged_.strings.intern(concat(spellingOf(file, trace), suffix)));
    }
    return idAt<TraceId>(index);
  }

  // Interns resources by content, because a shared resource shows that a span ran in its parent's process.
  ResourceId addResource(const Traces& file, ResourceId resource) {
    const StringId service = strings_[file.resources.service[resource]];
    std::string content = concat(indexOf(service), ' ');
    file.resources.details.each(resource, [&](const Detail& detail) {
      content += concat(indexOf(strings_[detail.key]), ' ', detail.text.size(), ' ', detail.text);
    });
    const size_t index = indexOf(resourceContents_.intern(content)) - 1;
    if (index == merged_.resources.service.size()) {
      merged_.resources.service.add(service);
      copyDetails(file.resources.details, resource, merged_.resources.details);
    }
    return idAt<ResourceId>(index);
  }

  Traces merged_;
  Column<StringId, StringId> strings_; // maps the current file's strings to the merged ones
  Interner<TraceId, TraceKey> keys_;
  Interner<TraceId, TraceKey> otherSide_;
  size_t firstOfSide_ = 0;
  StringPool resourceContents_;
  UniqueNames fileNames_;
};

} // namespace

Traces mergeTraces(std::span<const Traces* const> files, size_t baseCount) {
  TraceMerger merger;
  for (size_t index = 0; index < files.size(); ++index) {
    if (index == baseCount) merger.beginOtherSide();
    merger.add(*files[index]);
  }
  return std::move(merger).finish();
}

} // namespace flamelet
