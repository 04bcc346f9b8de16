#pragma once

#include "base/prefix_tree.h"
#include "model/profile.h"

#include <string>
#include <vector>

// A parsed profile.proto message, with its ids unresolved. Fields come in any order, so nothing is looked up until the
// end.
namespace flamelet::pprof {

using StringIndex = uint64_t;
using Key = uint64_t; // the id that the file gives a mapping, a location or a function

// A location's key in 32 bits. A key of kFirstLongKey or more is stored as kFirstLongKey plus its index in
// Message::longKeys.
using ShortKey = uint32_t;
inline constexpr ShortKey kFirstLongKey = 1U << 31U;

enum class PathId : uint32_t {};
enum class TagId : uint32_t {};
enum class TagListId : uint32_t {};

struct ValueType {
  StringIndex type = 0;
  StringIndex unit = 0;
};

struct MappingEntry {
  Key key = 0;
  uint64_t start = 0;
  uint64_t limit = 0;
  uint64_t fileOffset = 0;
  StringIndex file = 0;
  StringIndex buildId = 0;
};

struct Line {
  Key function = 0;
  int64_t number = 0;
  int64_t column = 0;
};

struct Location {
  Key key = 0;
  Key mapping = 0;
  uint64_t address = 0;
  size_t firstLine = 0; // its range of Message::lines, the innermost inlined function first
  size_t lineCount = 0;
};

struct FunctionEntry {
  Key key = 0;
  StringIndex name = 0;
  StringIndex systemName = 0; // usually mangled; some writers set only this
  StringIndex file = 0;
  int64_t startLine = 0;
};

struct Tag {
  StringIndex key = 0;
  StringIndex text = 0;
  int64_t number = 0;
  StringIndex unit = 0;

  bool operator==(const Tag&) const = default;
  uint64_t hash() const { return hashWords(key, text, number, unit); }
};

// Packed end to end.
class StringTable {
public:
  void add(std::string_view text) {
    text.copy(bytes_.extend(text.size()), text.size());
    starts_.push_back(bytes_.size());
  }
  std::string_view operator[](StringIndex index) const {
    return {bytes_.begin() + starts_[index], starts_[index + 1] - starts_[index]};
  }
  size_t size() const { return starts_.size() - 1; }
  bool empty() const { return size() == 0; }

private:
  PlainVector<char> bytes_{1, 0};
  PlainVector<size_t> starts_{1, 1};
};

struct Message {
  std::vector<ValueType> sampleTypes;
  std::vector<MappingEntry> mappings;
  PlainVector<Location> locations;
  PlainVector<Line> lines;
  PlainVector<FunctionEntry> functions;
  StringTable strings;
  std::vector<StringIndex> comments;

  // Stacks and labels are interned as samples arrive, so the largest part of the file is never held in full.
  PrefixTree<PathId, ShortKey> paths;
  Interner<uint32_t, Key> longKeys;
  Interner<TagId, Tag> tags;
  PrefixTree<TagListId, TagId> tagLists;
  Column<SampleId, PathId> samplePaths;
  Column<SampleId, TagListId> sampleTags;
  std::vector<Column<SampleId, double>> values; // a column for each sample type

  StringIndex dropFrames = 0;
  StringIndex keepFrames = 0;
  StringIndex defaultSampleType = 0;
  int64_t timeNs = 0;
  int64_t durationNs = 0;
  int64_t period = 0;
  ValueType periodType;
};

} // namespace flamelet::pprof
