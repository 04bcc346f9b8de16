#pragma once

#include "base/id_range.h"
#include "base/plain_vector.h"

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <utility>
#include <vector>

namespace flamelet {

// An id is a row number of type `enum class Name : uint32_t {}`, so the compiler rejects one from the wrong table.
template <class Id> inline constexpr Id kNone = static_cast<Id>(UINT32_MAX);

template <class Id> constexpr uint32_t indexOf(Id id) { return static_cast<uint32_t>(id); }

template <class Id> constexpr Id idAt(size_t index) { return static_cast<Id>(index); }

// A vector that only its own kind of id can index.
template <class Id, class Value> class Column {
public:
  Column() = default;
  explicit Column(size_t size, const Value& value = {}) : values_(size, value) {}

  Value& operator[](Id id) { return values_[indexOf(id)]; }
  const Value& operator[](Id id) const { return values_[indexOf(id)]; }

  [[gnu::always_inline]] Id add(Value value) {
    values_.push_back(std::move(value));
    return idAt<Id>(values_.size() - 1);
  }
  void resize(size_t size, const Value& value = {}) { values_.resize(size, value); }
  void reserve(size_t size) { values_.reserve(size); }
  // The first rows that are appended are not copied.
  void append(Column rows) {
    if (empty()) return void(*this = std::move(rows));
    for (const Value& value : rows) add(value);
  }

  // See PlainVector::alias.
  Column alias() const {
    Column alias;
    alias.values_ = values_.alias();
    return alias;
  }

  size_t size() const { return values_.size(); }
  bool empty() const { return values_.empty(); }
  auto ids() const { return idRange<Id>(0, size()); }
  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }

  void eachPart(auto& visit) { visit(values_); }

private:
  std::conditional_t<std::is_trivially_copyable_v<Value>, PlainVector<Value>, std::vector<Value>> values_;
};

// A column that is often all zero, and then takes no memory. It has a value for every id.
template <class Id, class Value> class ZeroFilledColumn {
public:
  [[gnu::always_inline]] Value operator[](Id id) const { return indexOf(id) < stored_.size() ? stored_[id] : Value{}; }

  [[gnu::always_inline]] void set(Id id, Value value) {
    if (indexOf(id) < stored_.size()) {
      stored_[id] = value;
    } else if (value != Value{}) {
      if (indexOf(id) > stored_.size()) stored_.resize(indexOf(id));
      stored_.add(value);
    }
  }

  // The values up to the last that was set to something else than zero.
  Column<Id, Value>& stored() { return stored_; }

private:
  Column<Id, Value> stored_;
};

// A node of a tree that is drawn: a call tree, or the spans of one trace.
enum class NodeId : uint32_t {};

// Trees are stored with the root at 0 and parents before their children, so a linear pass replaces recursion.
template <class Id> inline constexpr Id kRoot = static_cast<Id>(0);

template <class Id> auto parentsFirst(const Column<Id, Id>& parents) { return idRange<Id>(1, parents.size()); }

template <class Id> auto childrenFirst(const Column<Id, Id>& parents) { return idRangeDown<Id>(1, parents.size()); }

// Turns each node's own value into the sum over its subtree.
template <class Id, class Value> Column<Id, Value> subtreeSums(const Column<Id, Id>& parents, Column<Id, Value> own) {
  for (const Id node : childrenFirst(parents)) own[parents[node]] += own[node];
  return own;
}

} // namespace flamelet
