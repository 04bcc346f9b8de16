#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace flamelet {

enum class Encoding : uint8_t { Bytes, Utf16Little, Utf16Big };

struct DetectedEncoding {
  Encoding encoding = Encoding::Bytes;
  size_t markSize = 0; // of the byte-order mark
};

DetectedEncoding detectEncoding(std::string_view head);

// Appends the whole characters at the start of the bytes as UTF-8, and returns how many bytes they took.
size_t decodeUtf16(std::string_view bytes, Encoding encoding, std::string& text);

} // namespace flamelet
