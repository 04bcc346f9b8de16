#include "read/jfr/jfr_chunk.h"

#include "base/numbers.h"
#include "base/text.h"

namespace flamelet::jfr {
namespace {

constexpr uint64_t kPoolsEvent = 1; // and 0 is the metadata

} // namespace

ChunkHeader::ChunkHeader(std::string_view bytes)
    : majorVersion(bigEndian(bytes.substr(4, 2))), size(bigEndian(bytes.substr(8, 8))),
      poolsOffset(bigEndian(bytes.substr(16, 8))), metadataOffset(bigEndian(bytes.substr(24, 8))),
      startNs(bigEndian(bytes.substr(32, 8))), durationNs(bigEndian(bytes.substr(40, 8))),
      startTicks(bigEndian(bytes.substr(48, 8))), ticksPerSecond(bigEndian(bytes.substr(56, 8))),
      flags(bigEndian(bytes.substr(67, 1))) {}

// Pools refer to each other in any order, and follow the events that use them, so all are indexed first.
Chunk::Chunk(std::string_view bytes, MetadataCache& cache)
    : bytes_(bytes), header_(bytes),
      metadata_(cache.read(eventAt(std::min<uint64_t>(header_.metadataOffset, bytes.size())))) {
  if (header_.ticksPerSecond == 0) throw DamagedChunk("its clock has no rate");
  tickNs_ = 1e9 / static_cast<double>(header_.ticksPerSecond);
  uint64_t lastNumber = 0;
  for (size_t at = kHeaderSize; at < bytes_.size();) {
    Cursor cursor = eventAt(at);
    const uint64_t number = cursor.number();
    if (number == kPoolsEvent) readPools(cursor);
    if (number > kPoolsEvent) {
      if (number != lastNumber)
        events_.push_back({.type = metadata_.ids.find(number), .offset = static_cast<uint32_t>(at)});
      ++events_.back().count;
    }
    lastNumber = number;
    at = cursor.end();
  }
}

// The cursor is at the event's type, and ends where the event does.
[[gnu::always_inline]] inline Cursor Chunk::eventAt(size_t offset) const {
  Cursor cursor(bytes_, offset);
  const uint64_t size = cursor.number();
  if (size <= cursor.offset() - offset || size > bytes_.size() - offset)
    throw DamagedChunk("an event has an impossible size");
  return {std::string_view(bytes_.begin(), bytes_.begin() + offset + static_cast<size_t>(size)), cursor.offset()};
}

void Chunk::readPools(Cursor cursor) {
  cursor.skipNumbers(3); // the start, the duration and the previous such event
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
    if (described.isAllNumbers()) {
      cursor.skipNumbers(described.leadingNumbers);
      break;
    }
    if (described.fields.empty() || depth > kDeepest) throw DamagedChunk("a type has no fields, or contains itself");
    for (const Field& field : described.fields) pass(field, cursor, depth + 1);
  }
  return start;
}

uint64_t Chunk::pass(const Field& field, Cursor& cursor, int depth) const {
  const size_t start = cursor.offset();
  if (!field.isArray) return field.isKey ? cursor.number() : pass(field.type, cursor, depth);
  const uint64_t count = cursor.number();
  if (const Type& type = metadata_.types[field.type]; field.isKey || type.isAllNumbers()) {
    cursor.skipNumbers(std::min<uint64_t>(count, UINT32_MAX) * (field.isKey ? 1 : type.leadingNumbers));
  } else {
    for (uint64_t left = count; left > 0; --left) pass(field.type, cursor, depth);
  }
  return start;
}
// NOLINTEND(misc-no-recursion)

// Returns where the value ends. No other function gets this cursor's address, so it stays in registers.
[[gnu::always_inline]] inline size_t Chunk::decode(TypeId type, Cursor cursor, Record& record) const {
  const Type& described = metadata_.types[type];
  if (std::exchange(record.type, &described) != &described) record.fields.resize(described.fields.size(), 0);
  for (uint64_t& field : std::span(record.fields.begin(), described.leadingNumbers)) field = cursor.number();
  return described.isAllNumbers() ? cursor.offset() : decodeRest(cursor, record);
}

size_t Chunk::decodeRest(Cursor cursor, Record& record) const {
  for (size_t index = record.type->leadingNumbers; index < record.fields.size(); ++index)
    record.fields[index] = pass(record.type->fields[index], cursor, 0);
  return cursor.offset();
}

void Chunk::takeEvent(EventRun& run, Record& record) const {
  Cursor cursor = eventAt(run.offset);
  cursor.number();
  decode(run.type, cursor, record);
  run.offset = cursor.end();
  --run.count;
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

Value Chunk::valueOf(const Field& field, uint64_t bits) const {
  if (field.isArray) return {};
  return field.isKey ? constant(field.type, bits) : Value{.type = field.type, .bits = bits};
}

Value Chunk::valueOf(const Record& record, size_t field) const {
  return field == kNoField ? Value{} : valueOf(record.type->fields[field], record.fields[field]);
}

// The object's field of this name, and a cursor at its value.
std::optional<std::pair<const Field*, Cursor>> Chunk::seek(Value object, std::string_view name) const {
  if (object.isNull() || metadata_.types[object.type].storage != Storage::Fields) return std::nullopt;
  Cursor cursor(bytes_, object.bits);
  for (const Field& field : metadata_.types[object.type].fields) {
    if (field.name == name) return std::pair(&field, cursor);
    pass(field, cursor, 0);
  }
  return std::nullopt;
}

Value Chunk::field(Value object, std::string_view name) const {
  auto found = seek(object, name);
  return found ? valueOf(*found->first, pass(*found->first, found->second, 0)) : Value{};
}

Chunk::Items Chunk::itemsOf(Value object, std::string_view name) const {
  auto found = seek(object, name);
  if (!found) return {};
  auto& [array, cursor] = *found;
  if (!array->isArray || array->isKey || metadata_.types[array->type].storage != Storage::Fields)
    throw DamagedChunk(concat("its \"", name, "\" are no list of objects"));
  return {.type = array->type, .count = cursor.number(), .bytes = bytes_.substr(cursor.offset())};
}

size_t Chunk::decodeItem(TypeId type, std::string_view bytes, Record& record) const {
  const size_t start = bytes_.size() - bytes.size();
  return decode(type, {bytes_, start}, record) - start;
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

} // namespace flamelet::jfr
