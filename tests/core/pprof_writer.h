#pragma once

#include "support.h"

namespace flamelet {

// Written byte by byte, so that the reader is not checked against its own library.
inline std::string varint(uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes + static_cast<char>(value);
}
inline std::string number(uint64_t tag, int64_t value) {
  return varint(tag << 3U) + varint(static_cast<uint64_t>(value));
}
inline std::string nested(uint64_t tag, const std::string& bytes) {
  return varint((tag << 3U) | 2U) + varint(bytes.size()) + bytes;
}

// Fields come out in the order of the calls, and the strings last.
class Pprof {
public:
  int64_t text(const std::string& wanted) {
    if (std::ranges::find(strings_, wanted) == strings_.end()) strings_.push_back(wanted);
    return std::ranges::find(strings_, wanted) - strings_.begin();
  }
  Pprof& add(const std::string& field) {
    bytes_ += field;
    return *this;
  }
  Pprof& type(const std::string& name, const std::string& unit) {
    return add(nested(1, number(1, text(name)) + number(2, text(unit))));
  }

  // The innermost inlined function first.
  Pprof& location(int64_t id, const std::vector<std::string>& functions, const std::string& more = "") {
    std::string lines;
    for (const std::string& name : functions) {
      add(nested(5, number(1, ++functions_) + number(2, text(name)) + number(4, text("main.go"))));
      lines += nested(4, number(1, functions_) + number(2, 10 * functions_));
    }
    return add(nested(4, number(1, id) + lines + more));
  }

  // The leaf first. Locations are packed and values are not.
  Pprof& sample(const std::vector<uint64_t>& locations, const std::vector<int64_t>& values,
                const std::string& labels = "") {
    std::string packed;
    for (const uint64_t id : locations) packed += varint(id);
    std::string fields = nested(1, packed);
    for (const int64_t value : values) fields += number(2, value);
    return add(nested(2, fields + labels));
  }
  std::string label(const std::string& key, const std::string& value) {
    return nested(3, number(1, text(key)) + number(2, text(value)));
  }
  std::string label(const std::string& key, int64_t value) {
    return nested(3, number(1, text(key)) + number(3, value));
  }

  std::string bytes() const {
    std::string all = bytes_;
    for (const std::string& entry : strings_) all += nested(6, entry);
    return all;
  }

private:
  std::vector<std::string> strings_ = {""};
  std::string bytes_;
  int64_t functions_ = 0;
};

inline Pprof cpuProfile() { return Pprof().type("cpu", "nanoseconds"); }

} // namespace flamelet
