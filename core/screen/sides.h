#pragma once

#include "model/document.h"
#include "query/query_result.h"

#include <span>

// Finds the two sides of a comparison in the files that were opened.
namespace flamelet {

// How the open document's recordings came from the files that the user gave.
struct OpenFiles {
  std::vector<std::string> recordings;  // their names in the open document
  std::vector<size_t> inputOfRecording; // a snapshot is one input, and may hold several recordings
  // For each input that has no recording of its own, such as a source map: the inputs that it belongs with.
  std::vector<std::vector<size_t>> served;
  size_t baseRecordings = 0;       // how many, from the first, were opened as the base
  std::optional<Comparison> sides; // set if the document holds a base and a new side
};

// What one input contributes to a merged document. It is noted before merging, which renames the recordings.
struct InputSides {
  std::string name;           // empty, like the rest, if the input has no recording of its own
  std::vector<uint8_t> isNew; // for each recording: false if the input's own comparison leaves it out of the new side
  std::string selector;       // excludes the input's own base samples, if labels mark them

  bool holdsBase() const { return !selector.empty() || std::ranges::contains(isNew, 0); }
};

InputSides inputSidesOf(const Document& input);

// `document` is the one input, or their merge. The first `baseCount` inputs are compared with the rest. An input that
// holds two sides itself contributes only its new side, with a warning.
OpenFiles openFilesOf(Document& document, std::span<const InputSides> inputs, size_t baseCount);

// True if the result, or one side of it, sums samples from both of the document's sides.
bool addsSides(const QueryResult& result, const Comparison& sides, const PatternCompiler& patterns);

} // namespace flamelet
