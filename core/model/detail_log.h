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
    char* const room = bytes_.extend(sizeof header + detail.text.size());
    std::memcpy(room, &header, sizeof header);
    detail.text.copy(room + sizeof header, detail.text.size());
  }

  void closeOwner() { ends_.add(bytes_.size()); }

  void keepFirst(size_t owners) {
    ends_.resize(owners);
    bytes_.resize(startOf(idAt<Owner>(owners)), 0);
  }

  void each(Owner owner, const std::invocable<Detail> auto& visit) const {
    for (size_t at = startOf(owner); at < ends_[owner];) {
      Header header{};
      std::memcpy(&header, &bytes_[at], sizeof header);
      const std::string_view text(bytes_.begin() + at + sizeof header, header.size);
      visit(Detail{.kind = static_cast<DetailKind>(header.kind), .key = header.key, .text = text});
      at += sizeof header + header.size;
    }
  }

  std::vector<Detail> of(Owner owner) const {
    std::vector<Detail> details;
    each(owner, [&](const Detail& detail) { details.push_back(detail); });
    return details;
  }

private:
  struct Header {
    StringId key;
    uint32_t kind : 3;
    uint32_t size : 29; // well above the longest value that a reader accepts
  };

  size_t startOf(Owner owner) const { return indexOf(owner) == 0 ? 0 : ends_[idAt<Owner>(indexOf(owner) - 1)]; }

  PlainVector<char> bytes_;
  Column<Owner, size_t> ends_;
};

} // namespace flamelet
