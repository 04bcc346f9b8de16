#pragma once

#include "read/dialects/json_formats.h"

namespace flamelet {

// Accounts for the parts of a JSON file of spans that gave none.
class JsonAccount {
public:
  explicit JsonAccount(const JsonFormat* format) : format_(format) {}

  void skip(const ObjectKeys& keys, std::string_view listKey = "");
  void skip(std::string_view what);

  // Warns of what was skipped or cut off, or throws BadInput if that is all there is.
  void settle(size_t spans, const std::optional<std::string>& cutShortAt, Warnings& warnings) const;

private:
  const JsonFormat* format_;
  uint64_t skipped_ = 0;
  std::string firstSkipped_;
  bool hasSkippedKnownFormat_ = false;
};

} // namespace flamelet
