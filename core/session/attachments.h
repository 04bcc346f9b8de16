#pragma once

#include "model/document.h"

#include <span>

// Works out which source map or binary belongs to which profile, and applies it.
namespace flamelet {

struct InputOrder {
  size_t baseCount = 0;         // how many inputs, from the first, are the base
  size_t firstFound = SIZE_MAX; // from here on they are maps that the host found by itself
};

// Returns, for each input, the inputs that it was applied to. Whatever does not fit is left out, with a warning.
std::vector<std::vector<size_t>> applyAttachments(std::span<Document> inputs, InputOrder order, Warnings& warnings);

// The URLs of the scripts that none of the inputs is named as the source map of. A snapshot's are left out, since its
// view may name their functions.
std::vector<std::string> scriptsWithoutMap(std::span<const Document> inputs);

// Why these inputs cannot be opened without a recording.
std::string needsRecordingText(const Document& attachment);

} // namespace flamelet
