#pragma once

#include "read/common/json_formats.h"

namespace flamelet {

// Counts the values of a JSON trace file that held no spans.
class JsonAccount {
public:
  explicit JsonAccount(const ReadContext& context) : formats_(context.jsonFormats), format_(context.json.format) {}

  void skip(const ObjectKeys& keys, std::string_view listKey = "");
  void skip(std::string_view what);

  // Warns of skipped values and of truncation. Throws BadInput if the file had no spans.
  void settle(size_t spans, const std::optional<std::string>& cutShortAt, Warnings& warnings) const;

private:
  const JsonFormats* formats_;
  const Format* format_;
  uint64_t skipped_ = 0;
  std::string firstSkipped_;
  bool hasSkippedKnownFormat_ = false;
};

} // namespace flamelet
