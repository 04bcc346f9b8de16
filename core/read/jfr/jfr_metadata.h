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

  // The position of the first of these fields that the type has, or kNoField.
  size_t find(std::initializer_list<std::string_view> names) const;
};

struct Metadata {
  Interner<TypeId, uint64_t> ids; // as the chunk numbers the types
  Column<TypeId, Type> types;

  // kNone if there is no such type.
  TypeId named(std::string_view name) const;
};

// The cursor is at the start of the metadata event.
Metadata readMetadata(Cursor cursor);

} // namespace flamelet::jfr
