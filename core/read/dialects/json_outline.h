#pragma once

#include "read/dialects/json_formats.h"

#include <vector>

namespace flamelet {

// Keeps a JsonHandler's place among the lists and wrappers around spans.
class JsonOutline {
public:
  struct Level {
    std::string_view listKey; // the nearest wrapper key that it stands under
    bool isObject = false;
    bool isWrapper = false;
    ObjectKeys keys;
  };

  // Notes a member of the innermost level. Gives its list key, or nothing if spans are not looked for in it.
  std::optional<std::string_view> meet(std::string_view key, char opening);

  void enter(std::string_view listKey, char opening);
  Level leave();

  size_t depth() const { return levels_.size() - 1; }
  const Level& innermost() const { return levels_.back(); }

private:
  std::vector<Level> levels_{1}; // the file is a list of its values
};

} // namespace flamelet
