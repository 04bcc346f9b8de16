#pragma once

#include "base/function_ref.h"
#include "read/jfr/jfr_metadata.h"

namespace flamelet::jfr {

inline constexpr std::string_view kMagic{"FLR\0", 4};
inline constexpr size_t kHeaderSize = 68;

struct ChunkHeader {
  explicit ChunkHeader(std::string_view bytes);

  // A recorder fills in the size and the offsets when it ends or flushes the chunk.
  bool isFinished() const { return size > kHeaderSize && poolsOffset != 0 && metadataOffset != 0; }

  bool hasCompressedIntegers() const { return (flags & 1U) != 0; }

  uint64_t majorVersion;
  uint64_t size;
  uint64_t poolsOffset;
  uint64_t metadataOffset;
  uint64_t startNs;
  uint64_t durationNs;
  uint64_t startTicks;
  uint64_t ticksPerSecond;
  uint64_t flags;
};

// An entry of any of a chunk's pools.
enum class ConstantId : uint32_t {};

// A value in a chunk, decoded on demand.
struct Value {
  TypeId type = kNone<TypeId>; // none for null
  uint64_t bits = 0;           // an integer itself, or the offset of any other value
  ConstantId constant = kNone<ConstantId>;

  bool isNull() const { return type == kNone<TypeId>; }
};

// The fields of one event or object: an integer or a key as it is, and of anything else its offset.
struct Record {
  const Type* type = nullptr;
  PlainVector<uint64_t> fields;

  uint64_t numberOr(size_t field, uint64_t otherwise) const { return field == kNoField ? otherwise : fields[field]; }
};

// Consecutive events of one type. A recorder writes them in long runs, and most are of types that are not read.
struct EventRun {
  TypeId type{}; // none if the metadata lacks it
  uint32_t offset = 0;
  uint32_t count = 0;
};

// One whole chunk, with its own types and pools. All methods throw DamagedChunk.
class Chunk {
public:
  Chunk(std::string_view bytes, MetadataCache& cache);

  const ChunkHeader& header() const { return header_; }
  const Metadata& metadata() const { return metadata_; }
  size_t constantCount() const { return offsets_.size(); }

  // All but the metadata and the pools.
  std::span<const EventRun> events() const { return events_; }
  // Decodes the run's first event, and removes it from the run.
  void takeEvent(EventRun& run, Record& record) const;

  void eachConstant(std::string_view type, FunctionRef<Value> visit) const;
  // The objects in an array field.
  struct Items {
    TypeId type = kNone<TypeId>;
    uint64_t count = 0;
    std::string_view bytes; // from the first to the end of the chunk
  };
  Items itemsOf(Value object, std::string_view name) const;
  // Decodes the first object in `bytes`, which is a suffix of Items::bytes, and returns its size.
  size_t decodeItem(TypeId type, std::string_view bytes, Record& record) const;

  // These give null, or empty text, for a field or a key that is missing.
  Value valueOf(const Record& record, size_t field) const;
  Value field(Value object, std::string_view name) const;
  std::string text(Value value) const;

  double nanosecondsOf(uint64_t ticks) const { return static_cast<double>(static_cast<int64_t>(ticks)) * tickNs_; }

private:
  struct Key {
    TypeId type{};
    uint64_t key = 0;

    bool operator==(const Key&) const = default;
    uint64_t hash() const { return hashWords(type, key); }
  };

  Cursor eventAt(size_t offset) const;
  size_t decode(TypeId type, Cursor cursor, Record& record) const;
  size_t decodeRest(Cursor cursor, Record& record) const;
  void readPools(Cursor cursor);
  uint64_t pass(TypeId type, Cursor& cursor, int depth) const;
  uint64_t pass(const Field& field, Cursor& cursor, int depth) const;
  Value constant(TypeId type, uint64_t key) const;
  Value valueOf(const Field& field, uint64_t bits) const;
  std::optional<std::pair<const Field*, Cursor>> seek(Value object, std::string_view name) const;

  std::string_view bytes_;
  ChunkHeader header_;
  const Metadata& metadata_;
  double tickNs_ = 0;
  Interner<ConstantId, Key> keys_;
  Column<ConstantId, uint64_t> offsets_;
  PlainVector<EventRun> events_;
};

} // namespace flamelet::jfr
