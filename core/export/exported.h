#pragma once

#include <string>

namespace flamelet {

struct Exported {
  std::string bytes; // the rest, if some were spilled
  std::string loss;  // what the format could not hold, if anything
};

} // namespace flamelet
