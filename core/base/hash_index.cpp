#include "base/hash_index.h"

namespace flamelet {

void growHashSlots(PlainVector<HashSlot>& slots, size_t size) {
  const PlainVector<HashSlot> old = std::exchange(slots, {size, HashSlot{}});
  for (const HashSlot& slot : old) {
    if (slot.id == kNone<uint32_t>) continue;
    size_t at = slot.hash & (size - 1);
    while (slots[at].id != kNone<uint32_t>) at = (at + 1) & (size - 1);
    slots[at] = slot;
  }
}

} // namespace flamelet
