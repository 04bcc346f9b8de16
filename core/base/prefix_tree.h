#pragma once

#include "base/hash_index.h"

namespace flamelet {

// Maps a parent and a key to a child. A slot holds all three, so that a look-up costs one cache miss.
class ChildIndex {
public:
  // Returns the child that is known, or else records `added` as that child and returns it.
  uint32_t findOrAdd(uint32_t parent, uint32_t key, uint32_t added);

private:
  struct Slot {
    uint32_t parent = 0;
    uint32_t key = 0;
    uint32_t child = 0; // the root is no child, so 0 marks a free slot
  };

  Slot& slotOf(uint32_t parent, uint32_t key) const;
  void grow();

  PlainVector<Slot> slots_;
  size_t used_ = 0;
};

// A trie: each distinct path of keys gets one node, numbered after its parent. Most nodes of a call tree have one
// child, and consecutive samples usually share a path, so each node caches the child that was last looked up. Its
// children go into the index only once it has two.
template <class Id, class Key> class PrefixTree {
public:
  struct Step {
    Id node = kNone<Id>;
    Key key{};
  };

  PrefixTree() { add(kRoot<Id>, Key{}); }

  [[gnu::always_inline]] Id child(Id parent, Key key) {
    const LastStep last = lastSteps_[parent];
    if (last.node != 0 && last.key == key) return idAt<Id>(last.node);
    if (last.node != 0) return otherChild(parent, key);
    lastSteps_[parent] = {.node = static_cast<uint32_t>(size()), .key = key};
    return add(parent, key);
  }

  // Adds a node that `child` will not find. It saves the look-up for a caller whose paths are already distinct.
  [[gnu::always_inline]] Id add(Id parent, Key key) {
    keys_.add(key);
    lastSteps_.add({});
    return parents_.add(parent);
  }

  // The child that `child` last returned for this parent, if any.
  Step lastStep(Id parent) const {
    const LastStep last = lastSteps_[parent];
    return {.node = last.node == 0 ? kNone<Id> : idAt<Id>(last.node), .key = last.key};
  }

  void reserve(size_t nodes) {
    parents_.reserve(nodes);
    keys_.reserve(nodes);
    lastSteps_.reserve(nodes);
  }

  const Column<Id, Id>& parents() const { return parents_; }
  const Column<Id, Key>& keys() const { return keys_; }
  size_t size() const { return parents_.size(); }

  void moveInto(Column<Id, Id>& parents, Column<Id, Key>& keys) && {
    parents = std::move(parents_);
    keys = std::move(keys_);
  }

private:
  struct LastStep {
    uint32_t node : 31 = 0; // 0 if there is no child
    uint32_t isIndexed : 1 = 0;
    Key key{};
  };

  [[gnu::noinline]] Id otherChild(Id parent, Key key) {
    LastStep& last = lastSteps_[parent];
    if (last.isIndexed == 0) index_.findOrAdd(indexOf(parent), indexOf(last.key), last.node);
    const uint32_t node = index_.findOrAdd(indexOf(parent), indexOf(key), static_cast<uint32_t>(size()));
    last = {.node = node, .isIndexed = 1, .key = key};
    return node == size() ? add(parent, key) : idAt<Id>(node);
  }

  Column<Id, Id> parents_;
  Column<Id, Key> keys_;
  Column<Id, LastStep> lastSteps_;
  ChildIndex index_;
};

} // namespace flamelet
