#pragma once

#include "model/attachments.h"

#include <optional>
#include <span>

namespace flamelet {

// A function of a generated script, as a profile has it. Its line and column count from 1.
struct GeneratedFunction {
  std::string_view name; // empty if it is anonymous
  uint32_t line = 0;
  uint32_t column = 0;
};

// Answers questions about a script's functions from its source map. V8 places a function at its parameter list, where
// a map has the name of a parameter or none, so the function's own name has to be looked for nearby.
class MapLookup {
public:
  using Segment = SourceMap::Segment;

  // The map must outlive this.
  explicit MapLookup(const SourceMap* map) : map_(map), texts_(map->sources.size()) {}

  const SourceMap& map() const { return *map_; }

  // The segment that covers a position, if it has a source. These count from 1 too.
  const Segment* at(uint32_t line, uint32_t column) const;
  // For a line without a column: its first segment, if all of it came from one statement of this source.
  const Segment* atLine(uint32_t line, uint32_t source) const;
  // Null for code that the bundler added.
  const Segment* startOf(const GeneratedFunction& function) const;

  // These require that the function has a start. The first says whether the map's own text has a function there, and
  // is empty if the map has no JavaScript or TypeScript for that place.
  std::optional<bool> hasFunctionInText(const GeneratedFunction& function);
  bool isAtToken(const GeneratedFunction& function) const;
  // Empty if the function is anonymous in the source too.
  std::string originalName(const GeneratedFunction& function);

private:
  struct Text {
    std::vector<uint32_t> lineStarts;
    bool isAscii = true;
  };

  std::span<const Segment> segmentsOf(uint32_t line) const;
  // The segment's offset in its source's text; empty if it is outside.
  std::optional<size_t> offsetOf(const Segment& segment);
  std::string nameInText(const Segment& start);
  std::string nameInSegments(const GeneratedFunction& function, const Segment& start) const;

  const SourceMap* map_;
  std::vector<Text> texts_; // each is filled on first use
};

} // namespace flamelet
