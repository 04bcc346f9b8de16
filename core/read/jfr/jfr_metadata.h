#pragma once

#include "base/hash_index.h"
#include "read/jfr/jfr_cursor.h"

#include <vector>

// A chunk describes its own types. Fields are found by name, since JDKs and forks add and reorder them.
namespace flamelet::jfr {

enum class TypeId : uint32_t {};

enum class Storage : uint8_t { Fields, Byte, Integer, Float, Double, String };

struct Field {
  std::string name;
  TypeId type{};
  bool isKey = false; // the value is a key into its type's pool
  bool isArray = false;
};

inline constexpr size_t kNoField = SIZE_MAX;

struct Type {
  std::string name; // empty if the type is used but not described
  Storage storage = Storage::Fields;
  std::vector<Field> fields;
  size_t leadingNumbers = 0; // how many of the first fields are single integers or keys

  bool isAllNumbers() const { return leadingNumbers > 0 && leadingNumbers == fields.size(); }
  // The position of the first of these fields that the type has, or kNoField.
  size_t find(std::initializer_list<std::string_view> names) const;
};

struct Metadata {
  Interner<TypeId, uint64_t> ids; // as the chunk numbers the types
  Column<TypeId, Type> types;

  // kNone if there is no such type.
  TypeId named(std::string_view name) const;
};

// A JVM's chunks nearly all have the same metadata, of about 100 KB, so it is parsed only when it changes.
class MetadataCache {
public:
  // The cursor is at the event's type. The result lasts until the next call.
  const Metadata& read(Cursor event);

private:
  std::string bytes_;
  Metadata metadata_;
};

} // namespace flamelet::jfr
