#include "read/loader.h"

#include "read/formats.h"
#include "snapshot/snapshot.h"

namespace flamelet {

Loader::Loader(std::string name, PatternCompiler patterns) : patterns_(std::move(patterns)) {
  document_.name = std::move(name);
}

Result<void> Loader::feed(size_t size) try {
  arrived_.commit(size);
  advance(false);
  return {};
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
  if (auto* profile = std::get_if<Profile>(&document_.content))
    profile->recordings[RecordingId{}].name = document_.name;
  if (auto* traces = std::get_if<Traces>(&document_.content)) traces->files = {{.name = document_.name}};
  return std::move(document_);
} catch (const BadInput& fault) {
  return badInput(fault.what());
}

// The buffer that a reader can read, once there is enough to tell the encoding.
InputBuffer* Loader::decode(bool isEnd) {
  if (!encoding_) {
    if (arrived_.bytes().size() < kHeadSize && !isEnd) return nullptr;
    isSnapshot_ = startsAsSnapshot(arrived_.bytes());
    if (isSnapshot_) return nullptr;
    const DetectedEncoding detected = detectEncoding(arrived_.bytes());
    arrived_.drop(detected.markSize);
    encoding_ = detected.encoding;
  }
  if (encoding_ == Encoding::Bytes) return &arrived_;
  std::string text;
  arrived_.drop(decodeUtf16(arrived_.bytes(), *encoding_, text));
  decoded_.append(text);
  if (isEnd && !arrived_.bytes().empty()) {
    document_.warnings.add("truncated", "The file is cut short: it ends in the middle of a UTF-16 character.");
  }
  return &decoded_;
}

void Loader::advance(bool isEnd) {
  InputBuffer* const input = decode(isEnd);
  if (input == nullptr) return;
  if (!isEnd && input->bytes().size() < (reader_ ? awaited_ : kHeadSize)) return;
  if (!reader_) {
    const Format& format = formatOf(input->bytes().substr(0, kHeadSize));
    document_.format = format.name;
    reader_ = format.makeReader({.warnings = &document_.warnings, .patterns = &patterns_, .format = &document_.format});
  }
  input->drop(reader_->consume(input->bytes(), isEnd));
  // A reader scans an unfinished item again from its start. Waiting for twice as much keeps that linear.
  awaited_ = std::min(input->bytes().size() * 2, kLargestItem + 1);
}

} // namespace flamelet
