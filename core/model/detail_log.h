#pragma once

#include "base/string_pool.h"

#include <cstring>
#include <string>
#include <vector>

namespace flamelet {

// An event or a link comes after its own attributes.
enum class DetailKind : uint8_t {
  Attribute,
  StatusMessage,
  EventAttribute,
  Event, // key: its name; text: its time in nanoseconds since 1970, or nothing
  LinkAttribute,
  Link, // key: the trace's id; text: the span's
};

struct Detail {
  DetailKind kind = DetailKind::Attribute;
  StringId key{};
  std::string_view text;
};

// The attributes, events and links of many owners, packed end to end and unpacked for one owner at a time.
template <class Owner> class DetailLog {
public:
  // Adds a detail to the current owner, which `closeOwner` ends.
  void add(const Detail& detail) {
    const Header header{.key = detail.key,
                        .kind = static_cast<uint32_t>(detail.kind),
                        .size = static_cast<uint32_t>(detail.text.size())};
    const size_t size = sizeof header + detail.text.size();
    if (blocks_.empty() || (!blocks_.back().empty() && blocks_.back().size() + size > kBlockSize))
      blocks_.emplace_back();
    if (blocks_.size() > 1) blocks_.back().reserve(kBlockSize);
    char* const room = blocks_.back().extend(size);
    std::memcpy(room, &header, sizeof header);
    detail.text.copy(room + sizeof header, detail.text.size());
  }

  void closeOwner() { ends_.add(blocks_.empty() ? Position{} : Position{blocks_.size() - 1, blocks_.back().size()}); }

  void keepFirst(size_t owners) {
    ends_.resize(owners);
    const Position end = startOf(idAt<Owner>(owners));
    blocks_.resize(end.block + 1);
    blocks_.back().resize(end.offset, 0);
  }

  void each(Owner owner, const std::invocable<Detail> auto& visit) const {
    for (Position at = startOf(owner); at != ends_[owner];) {
      if (at.offset == blocks_[at.block].size()) at = {.block = at.block + 1};
      const char* const bytes = blocks_[at.block].begin() + at.offset;
      Header header{};
      std::memcpy(&header, bytes, sizeof header);
      visit(Detail{.kind = static_cast<DetailKind>(header.kind),
                   .key = header.key,
                   .text = {bytes + sizeof header, header.size}});
      at.offset += sizeof header + header.size;
    }
  }

  std::vector<Detail> of(Owner owner) const {
    std::vector<Detail> details;
    each(owner, [&](const Detail& detail) { details.push_back(detail); });
    return details;
  }

  void eachPart(auto& visit) { visit(blocks_, ends_); }

private:
  struct Header {
    StringId key;
    uint32_t kind : 3;
    uint32_t size : 29; // well above the longest value that a reader accepts
  };

  struct Position {
    size_t block = 0;
    size_t offset = 0;

    bool operator==(const Position&) const = default;
  };

  // One growing block would be copied again and again. A larger detail gets a block of its own.
  static constexpr size_t kBlockSize = size_t{1} << 20U;

  Position startOf(Owner owner) const {
    return indexOf(owner) == 0 ? Position{} : ends_[idAt<Owner>(indexOf(owner) - 1)];
  }

  std::vector<PlainVector<char>> blocks_;
  Column<Owner, Position> ends_;
};

} // namespace flamelet
