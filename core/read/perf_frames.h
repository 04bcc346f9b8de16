#pragma once

#include "read/perf_lines.h"
#include "read/profile_builder.h"

namespace flamelet::perf {

// Makes frames of perf's symbols, named as the stackcollapse scripts name them.
class Frames {
public:
  explicit Frames(ProfileBuilder* builder) : builder_(builder) {}

  // Appends them with the leaf first: a JIT's symbol may stand for several, of which all but the last were inlined.
  void append(const FrameLine& line, bool isJava, std::vector<FrameId>& stack);

  // The same frame at a line such as `  work.c:12`, if it is one.
  std::optional<FrameId> atSourceLine(FrameId frame, std::string_view line);

private:
  std::vector<FrameId> make(const FrameLine& line, bool isJava);

  ProfileBuilder* builder_;
  std::string key_;
  StringPool keys_;
  Column<StringId, std::vector<FrameId>> known_{1};
};

} // namespace flamelet::perf
