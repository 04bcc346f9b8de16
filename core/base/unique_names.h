#pragma once

#include "base/string_pool.h"
#include "base/text.h"

namespace flamelet {

class UniqueNames {
public:
  // Returns the name, with ` (2)`, ` (3)` and so on appended if an earlier call has returned it.
  std::string unlikeTheOthers(std::string_view wanted) {
    std::string name(wanted);
    const StringId first = taken_.find(name);
    while (taken_.find(name) != kNone<StringId>) name = concat(wanted, " (", ++repeats_[first], ')');
    taken_.intern(name);
    repeats_.add(1);
    return name;
  }

private:
  StringPool taken_;
  Column<StringId, uint32_t> repeats_{1, 1};
};

} // namespace flamelet
