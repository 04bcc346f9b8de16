#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace flamelet {

// Takes the next part of a long output, so that the writer need not hold all of it. If it is empty, the writer does.
using Spill = std::function<void(std::string_view)>;

inline void spillIfLong(std::string& output, const Spill& spill) {
  constexpr size_t kPartSize = size_t{256} * 1024;
  if (output.size() < kPartSize || !spill) return;
  spill(output);
  output.clear();
}

} // namespace flamelet
