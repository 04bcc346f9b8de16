#include "snapshot/columns.h"

#include <algorithm>
#include <utility>

namespace flamelet::snapshot {
namespace {

uint64_t zigzag(uint64_t value) { return (value << 1U) ^ (0 - (value >> 63U)); }
uint64_t unzigzag(uint64_t code) { return (code >> 1U) ^ (0 - (code & 1U)); }

} // namespace

void ColumnWriter::add(uint64_t value) {
  uint64_t code = value;
  switch (coding_) {
  case Coding::Plain: break;
  case Coding::Signed: code = zigzag(value); break;
  case Coding::Delta: code = zigzag(value - std::exchange(last_, value)); break;
  case Coding::Back: code = ++last_ - value; break;
  case Coding::Fresh:
    code = value == last_ + 1 ? 0 : value + 1;
    last_ = std::max(last_, value);
    break;
  }
  for (; code >= 0x80; code >>= 7U) bytes_.push_back(static_cast<uint8_t>(code | 0x80U));
  bytes_.push_back(static_cast<uint8_t>(code));
}

uint64_t ColumnReader::next() {
  uint64_t code = 0;
  for (unsigned shift = 0;; shift += 7) {
    if (bytes_.empty() || shift > 63) {
      *isDamaged_ |= !isAbsent_;
      return 0;
    }
    const uint8_t byte = bytes_.front();
    bytes_ = bytes_.subspan(1);
    code |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) break;
  }
  switch (coding_) {
  case Coding::Plain: break;
  case Coding::Signed: return unzigzag(code);
  case Coding::Delta: return last_ += unzigzag(code);
  case Coding::Back: return ++last_ - code;
  case Coding::Fresh:
    code = code == 0 ? last_ + 1 : code - 1;
    last_ = std::max(last_, code);
    break;
  }
  return code;
}

uint32_t ColumnReader::nextBelow(size_t limit) {
  const uint64_t value = next();
  *isDamaged_ |= value >= limit;
  return value < limit ? static_cast<uint32_t>(value) : 0;
}

} // namespace flamelet::snapshot
