#pragma once

#include "base/hash_index.h"

#include <vector>

namespace flamelet {

// A trie: each distinct path of keys gets one node, numbered after its parent. Most nodes of a call tree have one
// child, and consecutive samples usually share a path, so each node caches the child that was last looked up. Its
// children go into the hash index only once it has two.
template <class Id, class Key> class PrefixTree {
public:
  struct Step {
    Id node = kNone<Id>;
    Key key{};
  };

  PrefixTree() { add(kRoot<Id>, Key{}); }

  [[gnu::always_inline]] Id child(Id parent, Key key) {
    const Step last = lastSteps_[parent];
    if (last.node != kNone<Id> && last.key == key) return last.node;
    const Id node = last.node == kNone<Id> ? add(parent, key) : otherChild(parent, key, last);
    lastSteps_[parent] = {.node = node, .key = key};
    return node;
  }

  // The child that `child` last returned for this parent, if any.
  Step lastStep(Id parent) const { return lastSteps_[parent]; }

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
  [[gnu::always_inline]] Id add(Id parent, Key key) {
    keys_.add(key);
    lastSteps_.add({});
    return parents_.add(parent);
  }

  [[gnu::noinline]] Id otherChild(Id parent, Key key, Step last) {
    const auto lookUp = [&](Key wanted, const auto& addNode) {
      const auto isWanted = [&](Id node) { return parents_[node] == parent && keys_[node] == wanted; };
      return index_.findOrAdd(hashWords(parent, wanted), isWanted, addNode);
    };
    if (isIndexed_.size() <= indexOf(parent)) isIndexed_.resize(size() * 2);
    if (std::exchange(isIndexed_[parent], 1) == 0) lookUp(last.key, [&] { return last.node; });
    return lookUp(key, [&] { return add(parent, key); });
  }

  Column<Id, Id> parents_;
  Column<Id, Key> keys_;
  Column<Id, Step> lastSteps_;
  Column<Id, uint8_t> isIndexed_;
  HashIndex<Id> index_;
};

} // namespace flamelet
