#include "read/jfr/jfr_reader.h"

#include "base/text.h"
#include "read/jfr/jfr_events.h"

namespace flamelet::jfr {
namespace {

constexpr uint64_t kLargestChunk = uint64_t{1} << 30U;

// Holds one chunk at a time: its metadata and its pools come after the events that need them.
class JfrReader final : public Reader {
public:
  explicit JfrReader(const ReadContext& context) : samples_(context.warnings) {}

  size_t consume(std::string_view bytes, bool isEnd) override {
    size_t used = 0;
    while (const size_t size = isPastChunks_ ? 0 : readChunk(bytes.substr(used))) used += size;
    if (!isPastChunks_ && !isEnd) return used;
    unread_ += bytes.size() - used;
    return bytes.size();
  }

  Content finish() override {
    if (chunks_ == 0) {
      throw BadInput("The JFR file is cut short, or still being written, and has no whole chunk. Stop the recording "
                     "first, or copy it with: jcmd PID JFR.dump filename=out.jfr");
    }
    if (unread_ > 0) {
      samples_.log().warnings().add("truncated",
                                    concat("The JFR file is cut short, or was still being written. Its last ", unread_,
                                           " bytes are no whole chunk, and only the chunks before them were read."));
    }
    return std::move(samples_).finish(endNs_);
  }

private:
  // Returns the chunk's size, or 0 if it is not whole.
  size_t readChunk(std::string_view bytes) {
    if (bytes.size() < kHeaderSize) return 0;
    const ChunkHeader header(bytes);
    isPastChunks_ = !bytes.starts_with(kMagic) || !header.isFinished();
    if (isPastChunks_) return 0;
    if (header.majorVersion != 2 || !header.hasCompressedIntegers()) {
      throw BadInput(concat("This JFR file has version ", header.majorVersion,
                            header.hasCompressedIntegers() ? "" : " with uncompressed integers",
                            ". Only version 2 is read, which OpenJDK has written since 8u262."));
    }
    if (header.size > kLargestChunk)
      throw BadInput(concat(chunkText(), " is larger than the limit of 1 GiB. Record with a smaller chunk size."));
    if (header.size > bytes.size()) return 0;
    const auto size = static_cast<size_t>(header.size);
    try {
      readEvents(Chunk(bytes.substr(0, size), metadata_), samples_);
    } catch (const DamagedChunk& fault) {
      throw BadInput(concat(chunkText(), " is damaged: ", fault.what(), '.'));
    }
    endNs_ = std::max(endNs_, static_cast<int64_t>(std::min<uint64_t>(header.startNs + header.durationNs, kLatestNs)));
    offset_ += size;
    ++chunks_;
    return size;
  }

  std::string chunkText() const { return concat("Chunk ", chunks_ + 1, " of the JFR file, at offset ", offset_, ','); }

  Samples samples_;
  MetadataCache metadata_;
  uint64_t chunks_ = 0;
  uint64_t offset_ = 0;
  uint64_t unread_ = 0;
  int64_t endNs_ = 0;
  bool isPastChunks_ = false;
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& context) { return std::make_unique<JfrReader>(context); }

} // namespace flamelet::jfr
