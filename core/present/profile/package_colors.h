#pragma once

#include "query/call_tree.h"

namespace flamelet {

// Colours functions by package. The widest packages get distinct colours until the hues run out.
class PackageColors {
public:
  // The profile and the grouping outlive this.
  PackageColors(const Profile* profile, const Grouping* grouping, const CallTree& tree);

  uint8_t of(GroupId group);

private:
  std::string_view familyOf(GroupId group) const;

  const Profile* profile_;
  const Grouping* grouping_;
  StringPool prominent_;
  Column<StringId, uint8_t> prominentColors_;
  Column<GroupId, uint8_t> known_;
};

} // namespace flamelet
