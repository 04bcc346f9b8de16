#pragma once

#include "read/common/reader.h"

namespace flamelet::pprof {

// A profile's drop_frames and keep_frames: which functions are to be cut off, with all that they call.
class DropRule {
public:
  // A pattern that cannot be compiled drops nothing, with a warning.
  DropRule(std::string_view drop, std::string_view keep, const ReadContext& context);

  bool drops(std::string_view function) const;

private:
  Matcher drop_;
  Matcher keep_;
};

} // namespace flamelet::pprof
