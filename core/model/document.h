#pragma once

#include "base/warnings.h"
#include "model/attachments.h"
#include "model/profile.h"
#include "model/traces.h"

#include <memory>
#include <string>

namespace flamelet {

// A profile, traces, both, or else an attachment. A reader returns the model that it built, which converts to this.
struct Content {
  Content() = default;
  Content(Profile only) : profile(std::make_unique<Profile>(std::move(only))) {}
  Content(Traces only) : traces(std::make_unique<Traces>(std::move(only))) {}

  std::unique_ptr<Profile> profile;
  std::unique_ptr<Traces> traces;
  std::unique_ptr<SourceMap> sourceMap;
  std::optional<std::vector<SymbolTable>> symbols;

  bool isAttachment() const { return !profile && !traces; }
};

// Stored as the sides of a series, whose view may compare two of its periods.
inline constexpr std::string_view kNoSides = "null";

// A snapshot's metadata.
struct SnapshotHeader {
  std::string name;
  std::string title;
  std::string note;
  std::string viewState; // JSON, not yet parsed or validated
  bool isRedacted = false;
  std::string sides; // a Comparison as JSON if the data holds a base and a new side, whatever the view shows
};

// What was read from one file, or from several that were merged.
struct Document {
  std::string name;
  std::string format;
  Content content;
  Warnings warnings;
  std::optional<SnapshotHeader> header;

  // For a snapshot, the name of the file that it was made from.
  const std::string& originalName() const { return header ? header->name : name; }
};

} // namespace flamelet
