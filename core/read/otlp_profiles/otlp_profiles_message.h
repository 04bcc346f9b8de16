#pragma once

#include "read/common/sample_log.h"
#include "read/otlp_profiles/otlp_profiles_schema.h"

namespace flamelet::otlp_profiles {

// A list of numbers for each row of a table, end to end.
class NumberLists {
public:
  void beginRow() { starts_.push_back(numbers_.size()); }
  void add(uint64_t number) { numbers_.push_back(number); }
  size_t size() const { return starts_.size(); }
  std::span<const uint64_t> operator[](size_t row) const {
    return {numbers_.begin() + starts_[row], row + 1 < size() ? numbers_.begin() + starts_[row + 1] : numbers_.end()};
  }

private:
  PlainVector<uint64_t> numbers_;
  PlainVector<size_t> starts_;
};

// A small message of any type: the last value of each of its numbers.
class Numbers {
public:
  void set(Part part, uint64_t value);
  uint64_t operator[](Part part) const;

private:
  std::array<std::pair<Part, uint64_t>, 5> values_{}; // no message that is read has more
};

struct AttributeEntry {
  Numbers numbers;
  std::string key;  // a resource's attribute may spell it out
  std::string text; // the value, unless that is an index
  Part valueKind = Part::Unread;
};

struct ProfileEntry {
  Numbers numbers;
  Numbers sampleType;
  Numbers periodType;
  size_t resource = 0;
  size_t firstSample = 0;
  std::vector<uint64_t> attributes;
  std::vector<uint64_t> oldAttributes;
};

struct LocationEntry {
  Numbers numbers;
  std::vector<Numbers> lines; // the innermost inlined function first
  std::vector<uint64_t> attributes;
};

// One ProfilesData, unresolved: its dictionary usually comes last. References are positions in its tables.
struct Message {
  // These take a field of the innermost message that was entered.
  void enter(Part message);
  void leave() { path.takeLast(); }
  void setNumber(Part part, uint64_t number);
  void setText(Part part, std::string_view text);

  PlainVector<Part> path{1, Part::Data};

  std::vector<std::vector<AttributeEntry>> resources;
  std::vector<ProfileEntry> profiles;
  // What fields 2, 3 and 4 of a sample mean depends on the revision.
  PlainVector<uint64_t> sampleStacks;
  std::array<NumberLists, 3> sampleFields;
  NumberLists timestamps;
  // The evidence for each numbering, from how those fields were encoded.
  bool seemsOld = false;
  bool seemsNew = false;

  bool hasDictionary = false;
  std::vector<LocationEntry> mappings; // without lines
  std::vector<LocationEntry> locations;
  std::vector<Numbers> functions;
  std::vector<std::pair<std::string, std::string>> links; // a trace's id and a span's, as text
  std::vector<std::string> strings;
  std::vector<AttributeEntry> attributes;
  NumberLists stacks;

private:
  AttributeEntry& attribute();
};

// Adds the message's samples. Throws BadInput if it refers to what it does not define.
void addSamples(const Message& message, SampleLog& log);

Profile profileFrom(SampleLog log);

} // namespace flamelet::otlp_profiles
