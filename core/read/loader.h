#pragma once

#include "base/function_ref.h"
#include "read/common/reader.h"
#include "read/input_buffer.h"

#include <memory>
#include <span>

namespace flamelet {

// Reads one file that arrives in chunks of any size, already decompressed, and in UTF-8 if it is text.
// It cannot be used after an error.
class Loader {
public:
  Loader(std::string name, PatternCompiler patterns, SourceMapDecoder sourceMaps = {});
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader() = default;

  // The caller writes a chunk into the span that `inbox` returns, and then calls `feed` with its size.
  std::span<char> inbox(size_t size) { return arrived_.room(size); }
  Result<void> feed(size_t size);
  // Records a problem that the host found while it decoded the file.
  void warn(std::string_view code, std::string_view message, size_t count) {
    document_.warnings.add(code, message, count);
  }
  // See Reader::seek.
  Result<std::optional<ByteRange>> seek();
  Result<Document> finish();

  // A large file of lines can be read in parts. Each is cut between records, and read by a loader of its own, which
  // then sends it in place of finishing. The first part's loader adds the others in order. If either call returns
  // false, the host feeds that part to the first loader instead, so the result is always that of one loader.
  //
  // Given bytes from anywhere in the file, in the inbox and not fed: where their first whole record starts, and where
  // their last one ends. Empty if they have none, or if this format cannot be cut.
  std::vector<size_t> wholeRecordsInInbox(size_t size);
  bool sendPart(Transfer& out);
  Result<bool> addPart(Transfer& in);

  // Empty until enough of the file has come to tell.
  std::string_view format() const { return isSnapshot_ ? "snapshot" : std::string_view(document_.format); }

  // After an error: true if nothing showed the file to be a recording. Any text is tried as folded stacks.
  bool isUnrecognised() const { return !isSnapshot_ && (document_.format.empty() || document_.format == "folded"); }

private:
  // Converts what a reader throws.
  Result<void> attempt(FunctionRef<> work);
  void advance(bool isEnd, bool isEager = false);

  Document document_;
  PatternCompiler patterns_;
  SourceMapDecoder sourceMaps_;
  InputBuffer arrived_;
  std::unique_ptr<Reader> reader_;
  bool isSnapshot_ = false; // a snapshot is not streamed, but read in place at the end
  size_t awaited_ = 0;      // the reader is not called again until this many bytes are buffered
};

} // namespace flamelet
