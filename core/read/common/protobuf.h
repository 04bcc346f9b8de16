#pragma once

#include "base/numbers.h"
#include "base/simd.h"
#include "read/common/reader.h"

// protozero only asserts a field's wire type. The file is untrusted, so a failed assertion must throw.
#undef protozero_assert
// NOLINTNEXTLINE(readability-identifier-naming,bugprone-macro-parentheses)
#define protozero_assert(holds) ((holds) ? void() : throw protozero::unknown_pbf_wire_type_exception())
#include <protozero/exception.hpp>
#include <protozero/pbf_reader.hpp>

#include <string_view>

namespace flamelet {

// The fields of one protobuf message. Throws protozero::exception where they are malformed.
class ProtoFields {
public:
  explicit ProtoFields(std::string_view message) : reader_(message.data(), message.size()), size_(message.size()) {}

  bool next() { return reader_.next(); }
  uint32_t tag() const { return reader_.tag(); }
  bool holdsBytes() const { return reader_.wire_type() == protozero::pbf_wire_type::length_delimited; }
  bool holdsNumber() const { return reader_.wire_type() == protozero::pbf_wire_type::varint; }
  size_t bytesRead() const { return size_ - reader_.length(); }

  uint64_t number() { return reader_.get_uint64(); }
  int64_t signedNumber() { return reader_.get_int64(); }
  uint64_t fixedNumber() { return reader_.get_fixed64(); }
  double realNumber() { return reader_.get_double(); }

  std::string_view bytes() {
    const protozero::data_view view = reader_.get_view();
    // On a 32-bit target a huge length wraps around the address space and passes protozero's own check.
    if (view.size() > size_) throw protozero::end_of_buffer_exception();
    return {view.data(), view.size()};
  }

  // A repeated number comes packed or one to a tag, and some writers mix the two.
  void eachNumber(const std::invocable<uint64_t> auto& visit) {
    if (!holdsBytes()) return visit(number());
    const std::string_view packed = bytes();
    const char* const end = packed.data() + packed.size();
    for (const char* at = packed.data(); at != end;) visit(takeVarint(at, end));
  }

  void skip() {
    if (holdsBytes()) {
      bytes();
    } else {
      reader_.skip();
    }
  }

private:
  // Location ids take one to three bytes unpredictably, so this finds a varint's length without a branch for each byte.
  [[gnu::always_inline]] static uint64_t takeVarint(const char*& at, const char* end) {
    const uint32_t ends = end - at < 4 ? 0 : ~simd::wordAt<uint32_t>(at) & 0x80808080U;
    if (ends == 0) return protozero::decode_varint(&at, end);
    const uint32_t own = simd::wordAt<uint32_t>(at) & (ends ^ (ends - 1));
    at += (std::countr_zero(ends) / 8) + 1;
    return (own & 0x7fU) | ((own & 0x7f00U) >> 1U) | ((own & 0x7f0000U) >> 2U) | ((own & 0x7f000000U) >> 3U);
  }

  protozero::pbf_reader reader_;
  size_t size_;
};

// The tag and length of a length-delimited field, whose content need not have arrived.
struct FieldHeader {
  uint64_t tag = 0; // 0 for a field of another type
  size_t size = 0;
  uint64_t contentSize = 0;
};

// Returns nullopt if the header is incomplete.
inline std::optional<FieldHeader> fieldHeaderOf(std::string_view bytes) try {
  const char* const start = std::to_address(bytes.begin());
  const char* at = start;
  const uint64_t key = protozero::decode_varint(&at, start + bytes.size());
  if ((key & 7U) != static_cast<uint64_t>(protozero::pbf_wire_type::length_delimited)) return FieldHeader{};
  const uint64_t contentSize = protozero::decode_varint(&at, start + bytes.size());
  if (contentSize > UINT32_MAX) throw protozero::exception();
  return FieldHeader{.tag = key >> 3U, .size = static_cast<size_t>(at - start), .contentSize = contentSize};
} catch (const protozero::end_of_buffer_exception&) {
  return std::nullopt;
}

// OpenTelemetry's collector writes each message after its length.
inline constexpr size_t kFrameHeaderSize = 4;
inline uint64_t frameSizeOf(std::string_view bytes) { return bigEndian(bytes.substr(0, kFrameHeaderSize)); }

// Returns the size of the first field in the bytes, or 0 if it is incomplete.
inline size_t wholeFieldSize(std::string_view bytes) try {
  ProtoFields fields(bytes);
  if (fields.next()) fields.skip();
  return fields.bytesRead();
} catch (const protozero::end_of_buffer_exception&) {
  return 0;
}

} // namespace flamelet
