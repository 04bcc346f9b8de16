#pragma once

#include <string>

namespace flamelet {

struct Exported {
  std::string bytes;
  std::string loss; // what the format could not hold, if anything
};

} // namespace flamelet
