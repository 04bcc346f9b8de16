#include "base/plain_vector.h"

#include <cstdint>
#include <new>

namespace flamelet {

void* reallocated(void* block, size_t count, size_t sizeOfOne) {
  void* const grown = count > SIZE_MAX / sizeOfOne ? nullptr : std::realloc(block, count * sizeOfOne);
  if (grown == nullptr) throw std::bad_alloc();
  return grown;
}

} // namespace flamelet
