#pragma once

#include "export/exported.h"
#include "session/stage.h"

namespace flamelet {

struct ExportOptions {
  std::string title;
  std::string note;
  bool isRedacted = false;
  std::vector<std::string> fills; // for pictures: the colours, by their numbers
};

// What is on the stage as `folded`, `pprof`, `speedscope`, `svg`, `csv`, or the `preview` that a report shows without
// scripts.
Result<Exported> exportOf(Stage& stage, std::string_view format, std::string_view name, const ExportOptions& options);

} // namespace flamelet
