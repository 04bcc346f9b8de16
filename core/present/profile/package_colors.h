#pragma once

#include "query/call_tree.h"
#include "trace/service_colors.h"

namespace flamelet {

// Colours functions by package. The widest packages get distinct colours until the hues run out.
class PackageColors {
public:
  // The profile and the grouping outlive this.
  PackageColors(const Profile* profile, const Grouping* grouping, const CallTree& tree);

  uint8_t of(GroupId group);
  // What its colour goes by: its package, or what stands in for one.
  std::string_view familyOf(GroupId group) const;

private:
  const Profile* profile_;
  const Grouping* grouping_;
  ServiceColors services_;
  StringPool prominent_;
  Column<StringId, uint8_t> prominentColors_;
  Column<GroupId, uint8_t> known_;
};

} // namespace flamelet
