#pragma once

#include "base/string_pool.h"
#include "read/common/format.h"

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flamelet {

// Stands in for the first byte of any value that is not an object or an array.
inline constexpr char kScalarOpening = '"';

// A bit for each distinct key that some JsonRule names.
using KeySet = unsigned __int128;

// What detection needs to know about the keys of one object.
struct ObjectKeys {
  KeySet known = 0;
  size_t count = 0;
  std::string first; // for messages
};

// The JSON rules of the format table, indexed so that every span of a large file can be checked against them.
class JsonFormats {
public:
  explicit JsonFormats(std::span<const Format> formats);

  // `opening` is the first byte of the key's value.
  void addKey(ObjectKeys& keys, std::string_view key, char opening) const;

  // The first rule that the object satisfies.
  JsonMatch match(const ObjectKeys& keys, std::string_view listKey = "") const;

private:
  struct IndexedRule {
    const Format* format;
    const JsonRule* rule;
    KeySet allOf;
    KeySet anyOf;
  };

  KeySet indexKeys(std::string_view keys);

  std::vector<IndexedRule> rules_;
  StringPool names_;
  Column<StringId, std::array<KeySet, 3>> bitsOfName_{1}; // by the type of the value
  unsigned bitCount_ = 0;
};

// Returns a static copy of the key if it is one that servers and tools wrap their data in. Detection looks only under
// such keys, because a map of attributes may hold any key.
std::optional<std::string_view> wrapperKeyOf(std::string_view key);

} // namespace flamelet
