#pragma once

#include "read/common/reader.h"

namespace flamelet {

// The base class of readers of XML. It only splits the text at its tags: nothing in a file is expanded, run or fetched.
class MarkupReader : public Reader {
public:
  size_t consume(std::string_view bytes, bool isEnd) final;

protected:
  struct Tag {
    std::string_view name;
    std::string_view whole;
    std::string_view textBefore; // since the previous tag, with its entities
    bool opens = false;          // an empty element's tag does both
    bool closes = false;

    // With its entities. Empty if the tag has none of this name.
    std::string_view attribute(std::string_view wanted) const;
  };

  virtual void readTag(const Tag& tag) = 0;
};

// Replaces XML's five named entities, and characters given by their numbers.
std::string withoutEntities(std::string_view text);

} // namespace flamelet
