#pragma once

#include "base/hash.h"
#include "base/ids.h"

#include <concepts>
#include <utility>
#include <vector>

namespace flamelet {

struct HashSlot {
  uint32_t hash = 0;
  uint32_t id = kNone<uint32_t>;
};

// `size` is a power of two. All kinds of index share this code.
void growHashSlots(PlainVector<HashSlot>& slots, size_t size);

// Finds rows of a table by hash. It holds ids only: the keys stay in the table, and the caller compares them.
template <class Id> class HashIndex {
public:
  Id find(uint64_t hash, const std::predicate<Id> auto& isWanted) const {
    return idAt<Id>(slots_[probe(static_cast<uint32_t>(hash), isWanted)].id);
  }

  // Returns the id in the hash's first slot, which is usually what `find` would return. It has no branch, so the cache
  // misses of several calls overlap. The caller must compare the key.
  Id guess(uint64_t hash) const { return idAt<Id>(slots_[static_cast<uint32_t>(hash) & (slots_.size() - 1)].id); }

  Id findOrAdd(uint64_t hash, const std::predicate<Id> auto& isWanted, const std::invocable auto& addRow) {
    HashSlot& slot = slots_[probe(static_cast<uint32_t>(hash), isWanted)];
    if (slot.id != kNone<uint32_t>) return idAt<Id>(slot.id);
    const Id added = addRow();
    slot = {.hash = static_cast<uint32_t>(hash), .id = indexOf(added)};
    if (++used_ * 2 > slots_.size()) growHashSlots(slots_, slots_.size() * 2);
    return added;
  }

  // Saves growing step by step.
  void reserve(size_t rows) {
    if (rows * 2 > slots_.size()) growHashSlots(slots_, std::bit_ceil(rows * 2));
  }

private:
  [[gnu::always_inline]] size_t probe(uint32_t hash, const auto& isWanted) const {
    const size_t mask = slots_.size() - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
      const HashSlot& slot = slots_[at];
      if (slot.id == kNone<uint32_t> || (slot.hash == hash && isWanted(idAt<Id>(slot.id)))) return at;
    }
  }

  PlainVector<HashSlot> slots_{16, HashSlot{}};
  size_t used_ = 0;
};

// Packs two ids into one key for an Interner.
template <class First, class Second> constexpr uint64_t pairOf(First first, Second second) {
  return (uint64_t{indexOf(first)} << 32U) | indexOf(second);
}

// Numbers distinct values in the order first seen. A Value is a number, an id, or a type with `hash()` and `==`.
template <class Id, class Value> class Interner {
public:
  Id intern(const Value& value) {
    return index_.findOrAdd(hashOf(value), isEqualTo(value), [&] { return values_.add(value); });
  }
  Id find(const Value& value) const { return index_.find(hashOf(value), isEqualTo(value)); }

  void reserve(size_t count) {
    values_.reserve(count);
    index_.reserve(count);
  }

  const Value& operator[](Id id) const { return values_[id]; }
  const Column<Id, Value>& values() const { return values_; }
  Column<Id, Value> takeValues() && { return std::move(values_); }
  size_t size() const { return values_.size(); }

private:
  static uint64_t hashOf(const Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      return hashWords(value);
    } else {
      return value.hash();
    }
  }
  auto isEqualTo(const Value& value) const {
    return [this, &value](Id id) { return values_[id] == value; };
  }

  Column<Id, Value> values_;
  HashIndex<Id> index_;
};

} // namespace flamelet
