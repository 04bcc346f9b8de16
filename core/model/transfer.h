#pragma once

#include "base/function_ref.h"
#include "model/document.h"

namespace flamelet {

// Carries values from one instance of the engine to another, as they lie in memory. Both must be the same build: unlike
// a snapshot, this has no format and no checks. One function describes a value for both directions.
class Transfer {
public:
  enum class Direction : uint8_t { Out, In };

  // `copy` takes these bytes out, or fills them with the next that were taken out. It must outlive this.
  Transfer(Direction direction, FunctionRef<std::span<char>> copy) : isIn_(direction == Direction::In), copy_(copy) {}

  template <class... Values> void operator()(Values&... values) { (carry(values), ...); }

private:
  template <class Value>
    requires std::is_trivially_copyable_v<Value>
  void carry(Value& value) {
    carryBytes(&value, sizeof value);
  }

  template <class Value> void carry(PlainVector<Value>& values) {
    const size_t size = carrySize(values.size());
    if (isIn_) values = {};
    carryBytes(isIn_ ? values.extend(size) : values.begin(), size * sizeof(Value));
  }

  template <class Value> void carry(std::vector<Value>& values) {
    values.resize(carrySize(values.size()));
    for (Value& value : values) carry(value);
  }

  template <class Value> void carry(std::unique_ptr<Value>& value) {
    if (carrySize(value ? 1 : 0) == 0) return;
    if (isIn_) value = std::make_unique<Value>();
    carry(*value);
  }

  template <class Value>
    requires requires(Value value, Transfer transfer) { value.eachPart(transfer); }
  void carry(Value& value) {
    value.eachPart(*this);
  }

  void carry(std::string& text);
  void carry(StringPool& strings);
  void carry(Warning& warning);
  void carry(Metric& metric);
  void carry(Recording& recording);
  void carry(Profile& profile);
  void carry(Traces::File& file);
  void carry(Traces& traces);

  size_t carrySize(size_t size);
  void carryBytes(void* bytes, size_t size);

  bool isIn_;
  FunctionRef<std::span<char>> copy_;
};

} // namespace flamelet
