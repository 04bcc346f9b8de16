#pragma once

#include "base/result.h"
#include "model/document.h"

// A document as one FlatBuffer; snapshot.fbs is the schema.
namespace flamelet {

inline constexpr uint32_t kSnapshotVersion = 1;

// What a snapshot holds in place of text that is not to be shared.
class Censor {
public:
  virtual ~Censor() = default;

  virtual std::string functionName(std::string_view name) = 0;
  virtual std::string sourceFile(std::string_view path) = 0;
  virtual std::string recordingName(std::string_view name) = 0;
  virtual std::string labelValue(std::string_view key, std::string_view value) = 0;
};

// With a censor it also has no attributes, events, links or comments, and its warnings quote nothing.
Result<std::string> writeSnapshot(const Content& content, const Warnings& warnings, const Cover& cover,
                                  Censor* censor = nullptr);

bool startsAsSnapshot(std::string_view head);

// Nothing in the bytes is trusted. They are aligned to 8.
Result<Document> readSnapshot(std::string_view bytes);

} // namespace flamelet
