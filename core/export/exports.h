#pragma once

#include "base/spill.h"
#include "export/exported.h"
#include "screen/query_cache.h"
#include "source/source_text.h"

namespace flamelet {

// `Preview` is the picture and the table that a report shows where scripts are off.
enum class ExportKind : uint8_t { Folded, Pprof, Speedscope, Svg, Csv, Snapshot, Preview };
JSON_CHOICES(ExportKind, "folded", "pprof", "speedscope", "svg", "csv", "snapshot", "preview")

struct ExportOptions {
  std::string title;
  std::string note;
  bool redact = false;
  bool withSource = false; // for a snapshot
  std::vector<SuppliedSource> sources;
  std::vector<std::string> fills; // for pictures: the CSS colour for each index of the palette

  JSON_FIELDS(ExportSettings, title, note, redact, withSource, sources, fills)
};

struct ExportSource {
  const Document* document;
  const Warnings* warnings; // those that a snapshot stores
  QueryCache* cache;
};

// Works on a screen of its own, so the viewer's screen does not change. `stateJson` is a view state. Folded
// stacks, speedscope's JSON and CSV can be far larger than the model, so they go to `spill` as they grow.
Result<Exported> exportOf(const ExportSource& source, ExportKind kind, std::string_view stateJson,
                          const ExportOptions& options, const Spill& spill);

} // namespace flamelet
