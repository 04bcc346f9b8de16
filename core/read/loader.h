#pragma once

#include "read/encoding.h"
#include "read/input_buffer.h"
#include "read/reader.h"

#include <memory>
#include <optional>
#include <span>

namespace flamelet {

// Reads one file that arrives in chunks of any size, already decompressed. After an error it is of no further use.
class Loader {
public:
  Loader(std::string name, PatternCompiler patterns);
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader() = default;

  // The caller writes a chunk straight into the inbox, and then feeds it.
  std::span<char> inbox(size_t size) { return arrived_.room(size); }
  Result<void> feed(size_t size);
  Result<Document> finish();

private:
  void advance(bool isEnd);
  InputBuffer* decode(bool isEnd);

  Document document_;
  PatternCompiler patterns_;
  InputBuffer arrived_;
  InputBuffer decoded_; // used only for UTF-16
  std::optional<Encoding> encoding_;
  std::unique_ptr<Reader> reader_;
  bool isSnapshot_ = false; // it is a whole document already, and is read in place once it is all there
  size_t awaited_ = 0;      // the reader is left alone until this many bytes wait
};

} // namespace flamelet
