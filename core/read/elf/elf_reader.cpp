#include "read/elf/elf_reader.h"

#include "read/elf/elf_file.h"

namespace flamelet::elf {
namespace {

// Keeps what it is fed. That is the ranges it asked for, or the whole file if the host cannot seek.
class ElfReader final : public Reader {
public:
  size_t consume(std::string_view bytes, bool /*isEnd*/) override {
    if (parts_.back().bytes.size() + bytes.size() > kMostBytes)
      throw NoRecording("This program is larger than the limit of 1 GiB for one that is packed or piped. Unpack it.");
    parts_.back().bytes += bytes;
    return bytes.size();
  }

  std::optional<ByteRange> seek() override {
    if (parts_.back().bytes.size() < asked_) refuseAsCutShort();
    result_ = readSymbols(parts_);
    const ByteRange* const range = std::get_if<ByteRange>(&result_);
    if (range == nullptr) return std::nullopt;
    parts_.push_back({.offset = range->offset});
    asked_ = range->size;
    return *range;
  }

  Content finish() override {
    if (std::holds_alternative<ByteRange>(result_)) result_ = readSymbols(parts_);
    auto* const table = std::get_if<SymbolTable>(&result_);
    if (table == nullptr) refuseAsCutShort();
    Content content;
    content.symbols.emplace().push_back(std::move(*table));
    return content;
  }

private:
  [[noreturn]] static void refuseAsCutShort() {
    throw NoRecording("This is a program or a library, not a profile, and it is damaged or cut short. Record a program "
                      "while it runs: perf record -g ./app");
  }

  std::vector<Part> parts_{1};
  uint64_t asked_ = 0; // the size of the last part
  std::variant<SymbolTable, ByteRange> result_ = ByteRange{};
};

} // namespace

std::unique_ptr<Reader> makeReader(const ReadContext& /*context*/) { return std::make_unique<ElfReader>(); }

} // namespace flamelet::elf
