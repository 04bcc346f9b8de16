#include "read/pstats/marshal.h"

#include "base/bad_input.h"
#include "base/text.h"

#include <bit>
#include <cmath>

namespace flamelet::pstats {
namespace {

constexpr uint8_t kIsReferredTo = 0x80;
constexpr char kEndOfDict = '0';

[[noreturn]] void refuseMarshal(std::string_view cause) {
  throw BadInput(concat("The pstats file is damaged, or is other data from Python's marshal: ", cause, '.'));
}

} // namespace

std::optional<Unmarshaller::Entry> Unmarshaller::takeEntry(std::string_view& bytes) {
  if (!isOpen_ && !bytes.empty()) {
    if ((static_cast<uint8_t>(bytes.front()) & kIsReferredTo) != 0) references_.push_back(objects_.add({}));
    bytes.remove_prefix(1);
    isOpen_ = true;
  }
  if (isAtEnd_) return std::nullopt;
  isAtEnd_ = bytes.starts_with(kEndOfDict);
  if (isAtEnd_) {
    bytes.remove_prefix(1);
    return std::nullopt;
  }
  const std::array sizes = {objects_.size(), items_.size(), references_.size()};
  rest_ = bytes;
  try {
    const Entry entry{.key = takeObject(0), .value = takeObject(0)};
    bytes = rest_;
    return entry;
  } catch (const Incomplete&) {
    objects_.resize(sizes[0]);
    items_.resize(sizes[1], {});
    references_.resize(sizes[2], {});
    return std::nullopt;
  }
}

std::string_view Unmarshaller::take(uint64_t size) {
  if (size > rest_.size()) throw Incomplete();
  const std::string_view taken = rest_.substr(0, static_cast<size_t>(size));
  rest_.remove_prefix(taken.size());
  return taken;
}

uint64_t Unmarshaller::takeNumber(size_t size) {
  uint64_t number = 0;
  for (const char byte : take(size) | std::views::reverse) number = (number << 8U) | static_cast<uint8_t>(byte);
  return number;
}

// A count of 15-bit digits, which is negative if the number is, and then the digits from the lowest.
double Unmarshaller::takeBigInteger() {
  const int64_t count = static_cast<int32_t>(takeNumber(4));
  if (std::abs(count) > 5) refuseMarshal("a number is too large");
  double number = 0;
  for (int digit = 0; digit < std::abs(count); ++digit) number += std::ldexp(takeNumber(2), 15 * digit);
  return count < 0 ? -number : number;
}

ObjectId Unmarshaller::takeReference() {
  const uint64_t index = takeNumber(4);
  if (index >= references_.size()) refuseMarshal("it refers to an object that it does not have");
  const ObjectId id = references_[static_cast<size_t>(index)];
  // Each function has callers of its own. Sharing them would let a small file stand for any number of edges.
  if (objects_[id].type == Object::Type::Dict && objects_[id].itemCount > 0)
    refuseMarshal("it uses a dictionary twice");
  return id;
}

// NOLINTBEGIN(misc-no-recursion): the depth is bounded.
// With no count, the items are a dictionary's.
Object Unmarshaller::takeItems(std::optional<uint64_t> count, int depth) {
  std::vector<ObjectId> items;
  while (count ? items.size() < *count : items.size() % 2 == 1 || !rest_.starts_with(kEndOfDict))
    items.push_back(takeObject(depth + 1));
  if (!count) take(1);
  const Object object{.type = count ? Object::Type::Tuple : Object::Type::Dict,
                      .firstItem = static_cast<uint32_t>(items_.size()),
                      .itemCount = static_cast<uint32_t>(items.size())};
  for (const ObjectId item : items) items_.push_back(item);
  return object;
}

ObjectId Unmarshaller::takeObject(int depth) {
  constexpr int kDeepest = 4;
  if (depth > kDeepest) refuseMarshal("it is nested too deeply");
  const auto code = static_cast<uint8_t>(takeNumber(1));
  const auto type = static_cast<char>(code % kIsReferredTo);
  if (type == 'r') return takeReference();
  // References count objects in the order in which they begin.
  const ObjectId id = objects_.add({});
  if (code >= kIsReferredTo) references_.push_back(id);
  const auto number = [](double value) { return Object{.type = Object::Type::Number, .number = value}; };
  Object object;
  if (type == 'i') {
    object = number(static_cast<int32_t>(takeNumber(4)));
  } else if (type == 'l') {
    object = number(takeBigInteger());
  } else if (type == 'g') {
    object = number(std::bit_cast<double>(takeNumber(8)));
  } else if (std::string_view("uaAtszZ").contains(type)) {
    object = {.type = Object::Type::Text, .text = texts_.intern(take(takeNumber(toLower(type) == 'z' ? 1 : 4)))};
  } else if (type == '(' || type == ')') {
    object = takeItems(takeNumber(type == ')' ? 1 : 4), depth);
  } else if (type == '{') {
    object = takeItems(std::nullopt, depth);
  } else if (type == 'c') {
    throw BadInput("This pstats file holds compiled code, as `python -m profile` writes it, and is not read. Record "
                   "with: python -m cProfile -o out.prof app.py");
  } else {
    refuseMarshal(concat("it has an object of type 0x", toHex(code, 2), ", which no profile has"));
  }
  objects_[id] = object;
  return id;
}
// NOLINTEND(misc-no-recursion)

} // namespace flamelet::pstats
