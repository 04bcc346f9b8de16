#pragma once

#include "base/result.h"
#include "model/document.h"

#include <string>
#include <string_view>

// A document as one FlatBuffer; snapshot.fbs is the schema.
namespace flamelet {

// The newest version that is read. A snapshot is written in the oldest version whose readers show it correctly.
inline constexpr uint32_t kSnapshotVersion = 2;

// Supplies the replacements for private text in a redacted snapshot.
class RedactionPolicy {
public:
  virtual ~RedactionPolicy() = default;

  virtual std::string functionName(std::string_view name) = 0;
  virtual std::string sourceFile(std::string_view path) = 0;
  virtual std::string recordingName(std::string_view name) = 0;
  virtual std::string labelValue(std::string_view key, std::string_view value) = 0;
};

// A policy also makes it leave out attributes, events, links, comments, source text, the text of warnings, mappings'
// build ids and ranges, the addresses of named frames, and samples' links to spans that are not in the snapshot.
// `source` replaces the profile's own excerpts.
Result<std::string> writeSnapshot(const Content& content, const Warnings& warnings, const SnapshotHeader& header,
                                  RedactionPolicy* policy = nullptr, const SourceExcerpts* source = nullptr);

bool startsAsSnapshot(std::string_view head);

// Validates everything in the bytes, which must be aligned to 8.
Result<Document> readSnapshot(std::string_view bytes);

} // namespace flamelet
