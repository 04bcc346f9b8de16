#include "base/prefix_tree.h"

namespace flamelet {

[[gnu::always_inline]] inline ChildIndex::Slot& ChildIndex::slotOf(uint32_t parent, uint32_t key) const {
  // The hash's high bits choose the slot, so growing moves the slots in order and not at random.
  const uint64_t hash = hashWords(pairOf(parent, key));
  for (size_t at = ((hash >> 32U) * slots_.size()) >> 32U;; at = (at + 1) & (slots_.size() - 1)) {
    Slot& slot = slots_[at];
    if ((slot.parent == parent && slot.key == key) || slot.child == 0) return slot;
  }
}

[[gnu::noinline]] void ChildIndex::grow() {
  const PlainVector<Slot> old = std::exchange(slots_, {std::max<size_t>(slots_.size() * 2, 16), Slot{}});
  for (const Slot& slot : old) {
    if (slot.child != 0) slotOf(slot.parent, slot.key) = slot;
  }
}

uint32_t ChildIndex::findOrAdd(uint32_t parent, uint32_t key, uint32_t added) {
  if (used_ >= slots_.size() / 8 * 5) grow();
  Slot& slot = slotOf(parent, key);
  if (slot.child != 0) return slot.child;
  slot = {.parent = parent, .key = key, .child = added};
  ++used_;
  return added;
}

} // namespace flamelet
