#include "read/loader.h"

#include "model/span_ids.h"
#include "read/common/line_reader.h"
#include "read/detection.h"
#include "snapshot/snapshot.h"

namespace flamelet {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf"; // the byte-order mark

} // namespace

Loader::Loader(std::string name, PatternCompiler patterns, SourceMapDecoder sourceMaps)
    : patterns_(std::move(patterns)), sourceMaps_(std::move(sourceMaps)) {
  document_.name = std::move(name);
}

Result<void> Loader::attempt(FunctionRef<> work) try {
  work();
  return {};
} catch (const NoRecording& fault) {
  document_.format.clear();
  return badInput(fault.what());
} catch (const BadInput& fault) {
  return badInput(fault.what());
}

Result<void> Loader::feed(size_t size) {
  arrived_.commit(size);
  return attempt([&] { advance(false); });
}

Result<std::optional<ByteRange>> Loader::seek() {
  std::optional<ByteRange> range;
  const Result<void> done = attempt([&] {
    advance(false, true);
    if (reader_) range = reader_->seek();
  });
  return done.transform([&] { return range; });
}

std::vector<size_t> Loader::wholeRecordsInInbox(size_t size) {
  const std::string_view bytes(inbox(size).data(), size);
  if (!reader_ || !bytes.contains('\n')) return {};
  const size_t end = bytes.rfind('\n') + 1;
  std::string_view lines = bytes.substr(0, end).substr(bytes.find('\n') + 1);
  std::vector<size_t> starts;
  for (bool followsBlankLine = false, isLast = false; !isLast;) {
    const size_t start = end - lines.size();
    isLast = lines.empty();
    const std::string_view line = takeLine(lines);
    if (reader_->startsRecord(line, followsBlankLine)) starts.push_back(start);
    followsBlankLine = line.empty();
  }
  if (starts.empty()) return {};
  return {starts.front(), starts.back()};
}

// Warnings count and quote first occurrences, so a part that has any is read again in its place.
bool Loader::sendPart(Transfer& out) {
  if (!attempt([&] { advance(true); }) || !reader_ || !document_.warnings.list().empty()) return false;
  out(document_.format);
  return reader_->sendPart(out);
}

Result<bool> Loader::addPart(Transfer& in) {
  std::string format;
  in(format);
  bool isAdded = false;
  return attempt([&] {
           advance(false, true);
           isAdded = format == document_.format && arrived_.bytes().empty() && reader_->addPart(in);
         })
      .transform([&] { return isAdded; });
}

Result<Document> Loader::finish() {
  const Result<void> done = attempt([&] {
    advance(true);
    if (!isSnapshot_) document_.content = reader_->finish();
  });
  if (!done) return std::unexpected(done.error());
  if (isSnapshot_) {
    return readSnapshot(arrived_.bytes()).transform([&](Document&& read) {
      read.name = document_.name;
      return std::move(read);
    });
  }
  if (auto* profile = document_.content.profile.get()) profile->recordings[RecordingId{}].name = document_.name;
  if (auto* traces = document_.content.traces.get()) {
    traces->files = {{.name = document_.name}};
    reconcileIds(*traces);
  }
  return std::move(document_);
}

void Loader::advance(bool isEnd, bool isEager) {
  const size_t needed = reader_ ? awaited_ : kHeadSize + kUtf8Mark.size();
  if (isSnapshot_ || (!isEnd && !isEager && arrived_.bytes().size() < needed)) return;
  if (!reader_) {
    isSnapshot_ = startsAsSnapshot(arrived_.bytes());
    if (isSnapshot_) return;
    if (arrived_.bytes().starts_with(kUtf8Mark)) arrived_.drop(kUtf8Mark.size());
    reader_ = openReader(arrived_.bytes().substr(0, kHeadSize), {.warnings = &document_.warnings,
                                                                 .patterns = &patterns_,
                                                                 .sourceMaps = &sourceMaps_,
                                                                 .format = &document_.format});
  }
  arrived_.drop(reader_->consume(arrived_.bytes(), isEnd));
  // A reader scans an unfinished item again from its start. Waiting for twice as much keeps that linear.
  awaited_ = std::min(arrived_.bytes().size() * 2, kLargestItem + 1);
}

} // namespace flamelet
