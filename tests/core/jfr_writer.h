#pragma once

#include "support.h"

// Writes JFR chunks whose types and fields a test chooses.
namespace flamelet::jfr_text {

inline std::string number(uint64_t value) {
  std::string bytes;
  for (; value >= 0x80 && bytes.size() < 8; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes + static_cast<char>(value);
}

inline std::string numbers(std::initializer_list<uint64_t> values) {
  std::string bytes;
  for (const uint64_t value : values) bytes += number(value);
  return bytes;
}

inline std::string utf8(std::string_view text) { return concat('\3', number(text.size()), text); }

class ChunkWriter {
public:
  static constexpr uint64_t kStartNs = 1'700'000'000'000'000'000;

  // `firstId` moves every type's id. A tick is a microsecond.
  explicit ChunkWriter(uint64_t firstId = 2) : firstId_(firstId) {
    type("long").type("boolean").type("java.lang.String");
    type("java.lang.Class", "name=java.lang.String")
        .type("java.lang.Thread", "osName=java.lang.String javaName=java.lang.String");
    type("jdk.types.FrameType", "description=java.lang.String").type("State", "name=java.lang.String");
    type("Method", "type*java.lang.Class name=java.lang.String");
    type("Frame", "type*jdk.types.FrameType method*Method lineNumber=long")
        .type("Stack", "truncated=boolean frames[Frame");
    type("jdk.ActiveSetting", "id=long name=java.lang.String value=java.lang.String");
  }

  // A field is `name=type`, `name*type` for a key into a pool, or `name[type` for an array.
  ChunkWriter& type(const std::string& name, std::string_view fields = "") {
    types_.emplace_back(name, fields);
    return *this;
  }

  ChunkWriter& constant(std::string_view type, uint64_t key, std::string_view value) {
    return raw(1, concat(numbers({0, 0, 0, 1, 1, idOf(type), 1, key}), value));
  }
  ChunkWriter& event(std::string_view type, std::string_view fields) { return raw(idOf(type), fields); }
  ChunkWriter& setting(std::string_view name, std::string_view value, std::string_view subject = "long") {
    return event("jdk.ActiveSetting", number(idOf(subject)) + utf8(name) + utf8(value));
  }

  // Each frame is `class method type`, from the leaf, and its line is its position.
  ChunkWriter& stack(uint64_t key, const std::vector<std::array<std::string_view, 3>>& frames,
                     bool isTruncated = false) {
    std::string bytes = numbers({isTruncated ? 1U : 0U, frames.size()});
    uint64_t line = 0;
    for (const auto& [owner, method, kind] : frames) {
      const uint64_t own = nextKey_++;
      constant("Method", own, number(own) + utf8(method)).constant("java.lang.Class", own, utf8(owner));
      constant("jdk.types.FrameType", own, utf8(kind));
      bytes += numbers({own, own, ++line});
    }
    return constant("Stack", key, bytes);
  }

  ChunkWriter& raw(uint64_t type, std::string_view fields) {
    const std::string body = concat(number(type), fields);
    const size_t size = body.size() + 3; // padded to three bytes
    events_ += concat(static_cast<char>(size | 0x80U), static_cast<char>((size >> 7U) | 0x80U),
                      static_cast<char>(size >> 14U), body);
    return *this;
  }

  std::string bytes() const {
    ChunkWriter whole = *this;
    const size_t metadataOffset = 68 + events_.size();
    whole.raw(0, metadata());
    std::string header("FLR\0\0\2\0\1", 8);
    for (const uint64_t word : std::array<uint64_t, 7>{68 + whole.events_.size(), 68, metadataOffset, kStartNs,
                                                       1'000'000'000, 0, 1'000'000}) {
      for (unsigned shift = 64; shift > 0; shift -= 8) header += static_cast<char>(word >> (shift - 8));
    }
    return concat(header, std::string_view("\0\0\0\1", 4), whole.events_);
  }

private:
  uint64_t idOf(std::string_view name) const {
    return firstId_ + (std::ranges::find(types_, name, &std::pair<std::string, std::string>::first) - types_.begin());
  }

  std::string metadata() const {
    std::string table;
    uint64_t count = 0;
    const auto texts = [&](std::initializer_list<std::string> all) {
      std::string indexes;
      for (const std::string& text : all) {
        table += utf8(text);
        indexes += number(count++);
      }
      return indexes;
    };
    std::string tree = texts({"root"}) + numbers({0, types_.size()});
    for (const auto& [name, list] : types_) {
      tree += concat(texts({"class"}), number(2), texts({"id", concat(idOf(name)), "name", name}));
      tree += number(list.empty() ? 0 : std::ranges::count(list, ' ') + 1);
      for (std::string_view rest = list; !rest.empty();) {
        const std::string_view field = takeWord(rest);
        const size_t mark = field.find_first_of("=*[");
        tree += concat(
            texts({"field"}), number(4),
            texts({"name", std::string(field.substr(0, mark)), "class", concat(idOf(field.substr(mark + 1))),
                   "constantPool", field[mark] == '*' ? "true" : "false", "dimension", field[mark] == '[' ? "1" : "0"}),
            number(0));
      }
    }
    return concat(numbers({0, 0, 0, count}), table, tree);
  }

  uint64_t firstId_;
  uint64_t nextKey_ = uint64_t{1} << 63U; // takes all nine bytes
  std::vector<std::pair<std::string, std::string>> types_;
  std::string events_;
};

} // namespace flamelet::jfr_text
