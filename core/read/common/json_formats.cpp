#include "read/common/json_formats.h"

#include <algorithm>
#include <cassert>

namespace flamelet {
namespace {

size_t valueTypeOf(char opening) {
  if (opening == '{') return 0;
  return opening == '[' ? 1 : 2;
}

} // namespace

JsonFormats::JsonFormats(std::span<const Format> formats) {
  for (const Format& format : formats) {
    for (const JsonRule& rule : format.json)
      rules_.push_back(
          {.format = &format, .rule = &rule, .allOf = indexKeys(rule.allOf), .anyOf = indexKeys(rule.anyOf)});
  }
}

KeySet JsonFormats::indexKeys(std::string_view keys) {
  KeySet set = 0;
  while (!keys.empty()) {
    const std::string_view key = keys.substr(0, keys.find(' '));
    keys.remove_prefix(std::min(key.size() + 1, keys.size()));
    assert(key.ends_with('{') || key.ends_with('[') || key.ends_with('='));
    const StringId name = names_.intern(key.substr(0, key.size() - 1));
    bitsOfName_.resize(names_.size());
    KeySet& bit = bitsOfName_[name][valueTypeOf(key.back())];
    assert(bit != 0 || bitCount_ < 8 * sizeof(KeySet));
    if (bit == 0) bit = KeySet{1} << bitCount_++;
    set |= bit;
  }
  return set;
}

void JsonFormats::addKey(ObjectKeys& keys, std::string_view key, char opening) const {
  if (keys.count++ == 0) keys.first = key;
  if (const StringId name = names_.find(key); name != kNone<StringId>)
    keys.known |= bitsOfName_[name][valueTypeOf(opening)];
}

JsonMatch JsonFormats::match(const ObjectKeys& keys, std::string_view listKey) const {
  for (const auto& [format, rule, allOf, anyOf] : rules_) {
    const bool hasKeys = (keys.known & allOf) == allOf && (anyOf == 0 || (keys.known & anyOf) != 0);
    if (hasKeys && (rule->listKey.empty() || rule->listKey == listKey))
      return {.format = format, .rule = rule, .listKey = listKey};
  }
  return {};
}

std::optional<std::string_view> wrapperKeyOf(std::string_view key) {
  for (const std::string_view wrapper : {"data", "result", "trace", "traces", "spans", "hits", "_source", "profile"}) {
    if (key == wrapper) return wrapper;
  }
  return std::nullopt;
}

} // namespace flamelet
