#include "read/loader.h"

#include "model/span_ids.h"
#include "read/detection.h"
#include "snapshot/snapshot.h"

namespace flamelet {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf"; // the byte-order mark

} // namespace

Loader::Loader(std::string name, PatternCompiler patterns) : patterns_(std::move(patterns)) {
  document_.name = std::move(name);
}

Result<void> Loader::feed(size_t size) try {
  arrived_.commit(size);
  advance(false);
  return {};
} catch (const NoRecording& fault) {
  document_.format.clear();
  return badInput(fault.what());
} catch (const BadInput& fault) {
  return badInput(fault.what());
}

Result<Document> Loader::finish() try {
  advance(true);
  if (isSnapshot_) {
    return readSnapshot(arrived_.bytes()).transform([&](Document&& read) {
      read.name = document_.name;
      return std::move(read);
    });
  }
  document_.content = reader_->finish();
  if (auto* profile = document_.content.profile.get()) profile->recordings[RecordingId{}].name = document_.name;
  if (auto* traces = document_.content.traces.get()) {
    traces->files = {{.name = document_.name}};
    reconcileIds(*traces);
  }
  return std::move(document_);
} catch (const NoRecording& fault) {
  document_.format.clear();
  return badInput(fault.what());
} catch (const BadInput& fault) {
  return badInput(fault.what());
}

void Loader::advance(bool isEnd) {
  if (isSnapshot_ || (!isEnd && arrived_.bytes().size() < (reader_ ? awaited_ : kHeadSize + kUtf8Mark.size()))) return;
  if (!reader_) {
    isSnapshot_ = startsAsSnapshot(arrived_.bytes());
    if (isSnapshot_) return;
    if (arrived_.bytes().starts_with(kUtf8Mark)) arrived_.drop(kUtf8Mark.size());
    reader_ = openReader(arrived_.bytes().substr(0, kHeadSize),
                         {.warnings = &document_.warnings, .patterns = &patterns_, .format = &document_.format});
  }
  arrived_.drop(reader_->consume(arrived_.bytes(), isEnd));
  // A reader scans an unfinished item again from its start. Waiting for twice as much keeps that linear.
  awaited_ = std::min(arrived_.bytes().size() * 2, kLargestItem + 1);
}

} // namespace flamelet
