#pragma once

#include "base/string_pool.h"

#include <optional>
#include <span>

// Python's marshal format, as far as it holds plain data. Code objects and all other types are refused.
namespace flamelet::pstats {

enum class ObjectId : uint32_t {};

struct Object {
  enum class Type : uint8_t { Unfinished, Number, Text, Tuple, Dict };

  Type type = Type::Unfinished;
  double number = 0;
  StringId text{};
  // A tuple's items, or a dictionary's keys and values in turn.
  uint32_t firstItem = 0;
  uint32_t itemCount = 0;
};

// Reads one dictionary an entry at a time. Objects are kept, since later ones may refer back to them.
class Unmarshaller {
public:
  struct Entry {
    ObjectId key{};
    ObjectId value{};
  };

  // Moves past the next entry and returns it. Returns nothing if it is incomplete, or at the end. Throws BadInput.
  std::optional<Entry> takeEntry(std::string_view& bytes);
  bool isAtEnd() const { return isAtEnd_; }

  const Object& operator[](ObjectId id) const { return objects_[id]; }
  std::span<const ObjectId> itemsOf(ObjectId id) const {
    return std::span(items_).subspan(objects_[id].firstItem, objects_[id].itemCount);
  }
  std::string_view textOf(ObjectId id) const { return texts_[objects_[id].text]; }

private:
  struct Incomplete {};

  std::string_view take(uint64_t size);
  uint64_t takeNumber(size_t size);
  ObjectId takeObject(int depth);
  ObjectId takeReference();
  Object takeItems(std::optional<uint64_t> count, int depth);
  double takeBigInteger();

  Column<ObjectId, Object> objects_;
  PlainVector<ObjectId> items_;
  PlainVector<ObjectId> references_;
  StringPool texts_;
  std::string_view rest_;
  bool isOpen_ = false;
  bool isAtEnd_ = false;
};

} // namespace flamelet::pstats
