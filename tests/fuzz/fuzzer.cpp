#include "targets.h"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const char* const kTarget = std::getenv("FLAMELET_FUZZ_TARGET");
  return flamelet::fuzz::runTarget(kTarget, {reinterpret_cast<const char*>(data), size}) ? 0 : -1;
}
