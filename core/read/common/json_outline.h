#pragma once

#include "read/common/json_formats.h"

#include <vector>

namespace flamelet {

// Tracks a JsonHandler's position in the lists and wrapper objects around spans.
class JsonOutline {
public:
  struct Level {
    std::string_view listKey; // the nearest enclosing wrapper key
    bool isObject = false;
    bool isWrapper = false;
    ObjectKeys keys;
  };

  explicit JsonOutline(const JsonFormats* formats) : formats_(formats) {}

  // Records a member of the innermost level. Returns its list key, or nullopt if it is not searched for spans.
  std::optional<std::string_view> meet(std::string_view key, char opening);

  void enter(std::string_view listKey, char opening);
  Level leave();

  size_t depth() const { return levels_.size() - 1; }
  const Level& innermost() const { return levels_.back(); }

private:
  const JsonFormats* formats_;
  std::vector<Level> levels_{1}; // the file itself counts as a list of its top-level values
};

} // namespace flamelet
