#pragma once

#include "base/fields.h"
#include "read/common/format.h"

#include <span>
#include <string_view>
#include <vector>

namespace flamelet {

// Every format that is read or recognised, in the order that detection tries them.
std::span<const Format> formatTable();

// Requires the name of a readable format.
Holds heldBy(std::string_view format);

struct FormatInfo {
  std::string_view name;
  std::string_view title;
  std::string_view holds; // "profile", "traces" or "either"
  std::vector<Recipe> howToRecord;

  JSON_FIELDS(FormatInfo, name, title, holds, howToRecord)
};

// In the order for a list that people read: profiles, then traces, then snapshots. Only recordings are listed.
std::vector<FormatInfo> readableFormats();

} // namespace flamelet
