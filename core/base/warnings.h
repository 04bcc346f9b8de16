#pragma once

#include "base/fields.h"

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flamelet {

struct Warning {
  std::string code;
  std::string message; // describes the first occurrence
  uint64_t count = 0;

  JSON_FIELDS(Warning, code, message, count)
};

// Counts what was skipped, repaired or suspect in a file, with one entry for each warning code.
class Warnings {
public:
  // The message is only built for the first occurrence, so counting in a hot loop is cheap.
  void add(std::string_view code, const std::invocable auto& describe, uint64_t count = 1) {
    if (count == 0) return;
    for (Warning& warning : list_) {
      if (warning.code == code) {
        warning.count += count;
        return;
      }
    }
    list_.push_back({.code = std::string(code), .message = describe(), .count = count});
  }

  void add(std::string_view code, std::string_view message, uint64_t count = 1) {
    add(code, [&] { return std::string(message); }, count);
  }

  const std::vector<Warning>& list() const { return list_; }
  void eachPart(auto& visit) { visit(list_); }

private:
  std::vector<Warning> list_;
};

} // namespace flamelet
