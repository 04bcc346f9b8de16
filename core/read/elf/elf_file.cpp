#include "read/elf/elf_file.h"

#include "base/sort.h"
#include "base/text.h"

namespace flamelet::elf {
namespace {

constexpr uint32_t kLoadSegment = 1;
constexpr uint32_t kExecutableSegment = 1; // a flag
constexpr uint32_t kSymbolSection = 2;
constexpr uint32_t kNoteSection = 7;
constexpr uint32_t kDynamicSymbolSection = 11;
constexpr uint32_t kBuildIdNote = 3;
constexpr uint32_t kFunctionSymbol = 2;
constexpr uint32_t kIndirectFunctionSymbol = 10;
constexpr uint32_t kProgram = 2;
constexpr uint32_t kSharedObject = 3;
constexpr uint32_t kArm = 40;

[[noreturn]] void refuse(std::string_view cause) {
  throw NoRecording(concat("This is a program or a library, not a profile, and it cannot name a profile's addresses: ",
                           cause, ". Record it while it runs: perf record -g ./app"));
}

// A field's offset and size in a record of a 32-bit file, and of a 64-bit one.
struct Field {
  uint8_t offset32;
  uint8_t size32;
  uint8_t offset64;
  uint8_t size64;
};

struct Section {
  uint64_t type = 0;
  uint64_t endAddress = 0;
  ByteRange range;
  uint64_t link = 0;
};

// Firefox's and samply's other id for a binary: the build id's first 16 bytes as a GUID, and an age of 0.
std::string breakpadIdOf(std::string id) {
  id.resize(16);
  for (const auto& [from, to] : {std::pair(0, 4), std::pair(4, 6), std::pair(6, 8)})
    std::reverse(id.begin() + from, id.begin() + to);
  return hexOfBytes(id) + '0';
}

class FileParser {
public:
  explicit FileParser(const std::vector<Part>* parts) : parts_(*parts) {}

  std::variant<SymbolTable, ByteRange> run() && {
    if (readHeaders() && readBuildId() && readFunctions()) return std::move(table_);
    return wanted_;
  }

private:
  // Notes the range as wanted if no part has it.
  std::optional<std::string_view> bytesAt(ByteRange range) {
    if (range.size == 0) return "";
    if (range.size > kMostBytes) refuse("one of its tables is larger than the limit of 1 GiB, or damaged");
    for (const auto& [offset, bytes] : parts_) {
      if (range.offset >= offset && range.size <= bytes.size() && range.offset - offset <= bytes.size() - range.size)
        return std::string_view(bytes).substr(range.offset - offset, range.size);
    }
    wanted_ = range;
    return std::nullopt;
  }

  uint64_t numberIn(std::string_view record, Field field) const {
    const size_t offset = is64_ ? field.offset64 : field.offset32;
    const size_t size = is64_ ? field.size64 : field.size32;
    if (offset + size > record.size()) refuse("its headers are damaged");
    uint64_t number = 0;
    for (size_t index = 0; index < size; ++index)
      number = (number << 8U) | static_cast<uint8_t>(record[offset + (isBigEndian_ ? index : size - 1 - index)]);
    return number;
  }

  bool readHeaders() {
    const std::optional<std::string_view> header = bytesAt({.size = 64});
    if (!header) return false;
    const auto isOneOrTwo = [](char byte) { return byte == 1 || byte == 2; };
    if (!isOneOrTwo((*header)[4]) || !isOneOrTwo((*header)[5])) refuse("its headers are damaged");
    is64_ = (*header)[4] == 2;
    isBigEndian_ = (*header)[5] == 2;
    const uint64_t type = numberIn(*header, {16, 2, 16, 2});
    if (type != kProgram && type != kSharedObject) refuse("it is an object file or a core dump");
    table_.hasFixedAddresses = type == kProgram;
    isArm_ = numberIn(*header, {18, 2, 18, 2}) == kArm;
    const auto eachRecord = [&](Field offset, Field size, Field count, auto read) {
      const uint64_t step = numberIn(*header, size);
      const auto records = bytesAt({.offset = numberIn(*header, offset), .size = step * numberIn(*header, count)});
      for (size_t at = 0; records && at < records->size(); at += step) (this->*read)(records->substr(at, step));
      return records.has_value();
    };
    return eachRecord({28, 4, 32, 8}, {42, 2, 54, 2}, {44, 2, 56, 2}, &FileParser::readSegment) &&
           eachRecord({32, 4, 40, 8}, {46, 2, 58, 2}, {48, 2, 60, 2}, &FileParser::readSection);
  }

  void readSegment(std::string_view record) {
    if (numberIn(record, {0, 4, 0, 4}) != kLoadSegment) return;
    const uint64_t size = numberIn(record, {20, 4, 40, 8});
    table_.segments.push_back({.fileOffset = numberIn(record, {4, 4, 8, 8}),
                               .address = numberIn(record, {8, 4, 16, 8}),
                               .size = size,
                               .isCode = (numberIn(record, {24, 4, 4, 4}) & kExecutableSegment) != 0,
                               .hasBytes = numberIn(record, {16, 4, 32, 8}) >= size});
  }

  void readSection(std::string_view record) {
    const uint64_t size = numberIn(record, {20, 4, 32, 8});
    sections_.push_back({.type = numberIn(record, {4, 4, 4, 4}),
                         .endAddress = numberIn(record, {12, 4, 16, 8}) + size,
                         .range = {.offset = numberIn(record, {16, 4, 24, 8}), .size = size},
                         .link = numberIn(record, {24, 4, 40, 4})});
  }

  bool readBuildId() {
    // Large notes hold other things, such as probes.
    constexpr uint64_t kLargestNote = 4096;
    constexpr size_t kMostNotes = 16;
    size_t count = 0;
    for (const Section& section : sections_) {
      if (section.type != kNoteSection || section.range.size > kLargestNote || ++count > kMostNotes) continue;
      const std::optional<std::string_view> notes = bytesAt(section.range);
      if (!notes) return false;
      if (const std::string_view id = buildIdIn(*notes); !id.empty()) {
        table_.ids = {hexOfBytes(id), breakpadIdOf(std::string(id))};
        break;
      }
    }
    return true;
  }

  std::string_view buildIdIn(std::string_view notes) const {
    constexpr size_t kHeaderSize = 12;
    const auto padded = [](uint64_t size) { return (size + 3) / 4 * 4; };
    while (notes.size() >= kHeaderSize) {
      const uint64_t start = kHeaderSize + padded(numberIn(notes, {0, 4, 0, 4}));
      const uint64_t size = numberIn(notes, {4, 4, 4, 4});
      if (start + size > notes.size()) break;
      if (numberIn(notes, {8, 4, 8, 4}) == kBuildIdNote && notes.substr(kHeaderSize).starts_with("GNU"))
        return notes.substr(start, size);
      notes.remove_prefix(std::min<uint64_t>(start + padded(size), notes.size()));
    }
    return "";
  }

  // A stripped file has only its dynamic symbols, which the full table includes.
  bool readFunctions() {
    auto found = std::ranges::find(sections_, kSymbolSection, &Section::type);
    if (found == sections_.end()) found = std::ranges::find(sections_, kDynamicSymbolSection, &Section::type);
    if (found == sections_.end()) return true;
    if (found->link >= sections_.size() || !std::ranges::contains(table_.segments, true, &SymbolTable::Segment::isCode))
      refuse("its headers are damaged");
    const std::optional<std::string_view> symbols = bytesAt(found->range);
    const std::optional<std::string_view> names = symbols ? bytesAt(sections_[found->link].range) : std::nullopt;
    if (!symbols || !names) return false;
    table_.strings = *names;
    const size_t step = is64_ ? 24 : 16;
    for (size_t at = 0; at + step <= symbols->size(); at += step) readSymbol(symbols->substr(at, step));
    // Of aliases such as `__libc_malloc` and `malloc`, the public name comes last.
    sortStably(table_.symbols, {}, [&](const SymbolTable::Symbol& symbol) {
      return std::pair(symbol.start, table_.strings[symbol.name] != '_');
    });
    return true;
  }

  void readSymbol(std::string_view record) {
    const uint64_t type = numberIn(record, {12, 1, 4, 1}) & 0xfU;
    const uint64_t section = numberIn(record, {14, 2, 6, 2});
    const uint64_t name = numberIn(record, {0, 4, 0, 4});
    if ((type != kFunctionSymbol && type != kIndirectFunctionSymbol) || section == 0 || section >= sections_.size() ||
        name >= table_.strings.size() || table_.strings[name] == '\0')
      return;
    // On 32-bit Arm the lowest bit marks Thumb code.
    const uint64_t start = numberIn(record, {4, 4, 8, 8}) & (isArm_ ? ~uint64_t{1} : UINT64_MAX);
    const uint64_t size = numberIn(record, {8, 4, 16, 8});
    // Assembly often states no size, and then reaches to the next symbol or the end of its section.
    table_.symbols.push_back({.start = start,
                              .end = size == 0 ? sections_[section].endAddress : start + size,
                              .name = static_cast<uint32_t>(name)});
  }

  const std::vector<Part>& parts_;
  ByteRange wanted_;
  bool is64_ = true;
  bool isBigEndian_ = false;
  bool isArm_ = false;
  std::vector<Section> sections_;
  SymbolTable table_;
};

} // namespace

std::variant<SymbolTable, ByteRange> readSymbols(const std::vector<Part>& parts) { return FileParser(&parts).run(); }

} // namespace flamelet::elf
