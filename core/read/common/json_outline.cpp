#include "read/common/json_outline.h"

namespace flamelet {

std::optional<std::string_view> JsonOutline::meet(std::string_view key, char opening) {
  Level& level = levels_.back();
  if (!level.isObject) return level.listKey;
  formats_->addKey(level.keys, key, opening);
  const std::optional<std::string_view> wrapper = opening == kScalarOpening ? std::nullopt : wrapperKeyOf(key);
  level.isWrapper |= wrapper.has_value();
  return wrapper;
}

void JsonOutline::enter(std::string_view listKey, char opening) {
  levels_.push_back({.listKey = listKey, .isObject = opening == '{'});
}

JsonOutline::Level JsonOutline::leave() {
  Level left = std::move(levels_.back());
  levels_.pop_back();
  return left;
}

} // namespace flamelet
