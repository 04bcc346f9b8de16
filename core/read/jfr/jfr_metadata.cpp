#include "read/jfr/jfr_metadata.h"

#include "base/numbers.h"
#include "base/text.h"

namespace flamelet::jfr {
namespace {

Storage storageOf(std::string_view type) {
  if (isOneOf(type, {"boolean", "byte"})) return Storage::Byte;
  if (isOneOf(type, {"char", "short", "int", "long"})) return Storage::Integer;
  if (type == "float") return Storage::Float;
  if (type == "double") return Storage::Double;
  return type == "java.lang.String" ? Storage::String : Storage::Fields;
}

// The metadata is a tree of elements with attributes, like XML, whose texts are indexes into a table.
class MetadataReader {
public:
  explicit MetadataReader(Cursor cursor) : cursor_(cursor) {}

  Metadata read() && {
    for (uint64_t left = cursor_.number(); left > 0; --left) cursor_.string(&strings_.emplace_back());
    readElement(kNone<TypeId>, 0);
    const auto isNumber = [&](const Field& field) {
      return !field.isArray && (field.isKey || metadata_.types[field.type].storage == Storage::Integer);
    };
    for (Type& type : metadata_.types)
      type.leadingNumbers = std::ranges::find_if_not(type.fields, isNumber) - type.fields.begin();
    return std::move(metadata_);
  }

private:
  std::string_view text() {
    const uint64_t index = cursor_.number();
    if (index >= strings_.size()) throw DamagedChunk("its metadata uses a string that it does not define");
    return strings_[static_cast<size_t>(index)];
  }

  TypeId typeNumbered(std::string_view number) {
    const TypeId type = metadata_.ids.intern(parseUnsigned(number).value_or(0));
    metadata_.types.resize(metadata_.ids.size());
    return type;
  }

  // NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
  void readElement(TypeId owner, int depth) {
    constexpr int kDeepest = 16;
    constexpr size_t kLongestName = 1024;
    if (depth > kDeepest) throw DamagedChunk("its metadata is nested too deeply");
    const std::string_view element = text();
    Field field;
    std::string_view number;
    for (uint64_t left = cursor_.number(); left > 0; --left) {
      const std::string_view key = text();
      const std::string_view value = text();
      if (key == "name") field.name = value.substr(0, kLongestName);
      if (key == (element == "class" ? "id" : "class")) number = value;
      if (key == "constantPool") field.isKey = value == "true";
      if (key == "dimension") field.isArray = value != "0";
    }
    if (element == "class") {
      owner = typeNumbered(number);
      metadata_.types[owner] = {.name = field.name, .storage = storageOf(field.name)};
    } else if (element == "field" && owner != kNone<TypeId>) {
      field.type = typeNumbered(number);
      metadata_.types[owner].fields.push_back(std::move(field));
    }
    for (uint64_t left = cursor_.number(); left > 0; --left) readElement(owner, depth + 1);
  }

  Cursor cursor_;
  std::vector<std::string> strings_;
  Metadata metadata_;
};

} // namespace

size_t Type::find(std::initializer_list<std::string_view> names) const {
  for (const std::string_view wanted : names) {
    const auto found = std::ranges::find(fields, wanted, &Field::name);
    if (found != fields.end()) return found - fields.begin();
  }
  return kNoField;
}

TypeId Metadata::named(std::string_view name) const {
  const auto found = std::ranges::find(types, name, &Type::name);
  return found == types.end() ? kNone<TypeId> : idAt<TypeId>(found - types.begin());
}

const Metadata& MetadataCache::read(Cursor event) {
  if (event.number() != 0) throw DamagedChunk("its metadata is not where its header says");
  event.skipNumbers(3); // the start, the duration and an id
  const std::string_view bytes = event.take(event.end() - event.offset());
  if (bytes.empty() || bytes != bytes_) {
    metadata_ = MetadataReader({bytes, 0}).read();
    bytes_ = bytes;
  }
  return metadata_;
}

} // namespace flamelet::jfr
