#include "read/jfr/jfr_chunk.h"

#include "base/numbers.h"

namespace flamelet::jfr {
namespace {

constexpr uint64_t kPoolsEvent = 1; // and 0 is the metadata

} // namespace

ChunkHeader::ChunkHeader(std::string_view bytes)
    : majorVersion(bigEndian(bytes.substr(4, 2))), size(bigEndian(bytes.substr(8, 8))),
      poolsOffset(bigEndian(bytes.substr(16, 8))), metadataOffset(bigEndian(bytes.substr(24, 8))),
      startNs(bigEndian(bytes.substr(32, 8))), durationNs(bigEndian(bytes.substr(40, 8))),
      startTicks(bigEndian(bytes.substr(48, 8))), ticksPerSecond(bigEndian(bytes.substr(56, 8))),
      hasCompressedIntegers((bigEndian(bytes.substr(67, 1)) & 1U) != 0) {}

// Pools refer to each other in any order, and follow the events that use them, so all are indexed first.
Chunk::Chunk(std::string_view bytes)
    : bytes_(bytes), header_(bytes), metadata_(readMetadata({bytes, header_.metadataOffset})) {
  if (header_.ticksPerSecond == 0) throw DamagedChunk("its clock has no rate");
  eachRawEvent([&](uint64_t type, Cursor& cursor) {
    if (type == kPoolsEvent) readPools(cursor);
  });
}

void Chunk::eachRawEvent(FunctionRef<uint64_t, Cursor&> visit) const {
  for (size_t at = kHeaderSize; at < bytes_.size();) {
    const uint64_t size = Cursor(bytes_, at).number();
    if (size == 0 || size > bytes_.size() - at) throw DamagedChunk("an event has an impossible size");
    Cursor cursor(bytes_.substr(0, at + static_cast<size_t>(size)), at);
    cursor.number();
    visit(cursor.number(), cursor);
    at += static_cast<size_t>(size);
  }
}

void Chunk::eachEvent(FunctionRef<TypeId, Cursor&> visit) const {
  eachRawEvent([&](uint64_t type, Cursor& cursor) {
    if (type > kPoolsEvent) visit(metadata_.ids.find(type), cursor);
  });
}

void Chunk::readPools(Cursor& cursor) {
  for (int unused = 0; unused < 3; ++unused) cursor.number(); // the start, the duration and the previous such event
  cursor.byte();
  for (uint64_t pools = cursor.number(); pools > 0; --pools) {
    const TypeId type = metadata_.ids.find(cursor.number());
    for (uint64_t entries = cursor.number(); entries > 0; --entries) {
      if (type == kNone<TypeId>) throw DamagedChunk("a pool has a type that the metadata lacks");
      const ConstantId entry = keys_.intern({.type = type, .key = cursor.number()});
      const uint64_t bits = pass(type, cursor, 0);
      if (indexOf(entry) == offsets_.size()) offsets_.add(bits);
    }
  }
}

// NOLINTBEGIN(misc-no-recursion): the depth is bounded.
// Moves past a value, and returns its `bits`. Every value takes a byte at least, which bounds the work.
uint64_t Chunk::pass(TypeId type, Cursor& cursor, int depth) const {
  constexpr int kDeepest = 16;
  const size_t start = cursor.offset();
  const Type& described = metadata_.types[type];
  switch (described.storage) {
  case Storage::Byte: return cursor.byte();
  case Storage::Integer: return cursor.number();
  case Storage::Float: cursor.take(sizeof(float)); break;
  case Storage::Double: cursor.take(sizeof(double)); break;
  case Storage::String: cursor.string(nullptr); break;
  case Storage::Fields:
    if (described.fields.empty() || depth > kDeepest) throw DamagedChunk("a type has no fields, or contains itself");
    for (const Field& field : described.fields) pass(field, cursor, depth + 1);
  }
  return start;
}

uint64_t Chunk::pass(const Field& field, Cursor& cursor, int depth) const {
  const size_t start = cursor.offset();
  uint64_t bits = 0;
  for (uint64_t left = field.isArray ? cursor.number() : 1; left > 0; --left)
    bits = field.isKey ? cursor.number() : pass(field.type, cursor, depth);
  return field.isArray ? start : bits;
}
// NOLINTEND(misc-no-recursion)

void Chunk::decode(TypeId type, Cursor& cursor, Record& record) const {
  record.type = &metadata_.types[type];
  record.fields.resize(0, 0);
  for (const Field& field : record.type->fields) record.fields.push_back(pass(field, cursor, 0));
}

Value Chunk::constant(TypeId type, uint64_t key) const {
  const ConstantId entry = keys_.find({.type = type, .key = key});
  return entry == kNone<ConstantId> ? Value{} : Value{.type = type, .bits = offsets_[entry], .constant = entry};
}

void Chunk::eachConstant(std::string_view type, FunctionRef<Value> visit) const {
  const TypeId wanted = metadata_.named(type);
  for (const Key& key : keys_.values()) {
    if (key.type == wanted) visit(constant(wanted, key.key));
  }
}

Value Chunk::valueOf(const Record& record, size_t field) const {
  if (field == kNoField || record.type->fields[field].isArray) return {};
  const Field& described = record.type->fields[field];
  return described.isKey ? constant(described.type, record.fields[field])
                         : Value{.type = described.type, .bits = record.fields[field]};
}

Record Chunk::recordOf(Value object) const {
  Record record;
  if (object.isNull() || metadata_.types[object.type].storage != Storage::Fields) return record;
  Cursor cursor(bytes_, object.bits);
  decode(object.type, cursor, record);
  return record;
}

Value Chunk::field(Value object, std::string_view name) const {
  const Record record = recordOf(object);
  return valueOf(record, record.type == nullptr ? kNoField : record.type->find({name}));
}

void Chunk::eachItem(Value object, std::string_view name, FunctionRef<const Record&> visit) const {
  const Record record = recordOf(object);
  const size_t index = record.type == nullptr ? kNoField : record.type->find({name});
  if (index == kNoField || !record.type->fields[index].isArray) return;
  const Field& array = record.type->fields[index];
  if (metadata_.types[array.type].storage != Storage::Fields) return;
  Cursor cursor(bytes_, record.fields[index]);
  Record item;
  for (uint64_t left = cursor.number(); left > 0; --left) {
    if (array.isKey) {
      item = recordOf(constant(array.type, cursor.number()));
    } else {
      decode(array.type, cursor, item);
    }
    if (item.type != nullptr) visit(item);
  }
}

std::string Chunk::text(Value value) const {
  const auto isString = [&] { return !value.isNull() && metadata_.types[value.type].storage == Storage::String; };
  if (!isString()) value = field(value, "string"); // a symbol
  std::string text;
  // A string may be a key into the pool of strings, whose entries are not.
  for (int hops = 0; hops < 2 && isString(); ++hops) {
    const std::optional<uint64_t> key = Cursor(bytes_, value.bits).string(&text);
    value = key ? constant(value.type, *key) : Value{};
  }
  return text;
}

double Chunk::nanosecondsOf(uint64_t ticks) const {
  return static_cast<double>(static_cast<int64_t>(ticks)) * 1e9 / static_cast<double>(header_.ticksPerSecond);
}

} // namespace flamelet::jfr
