#pragma once

#include "export/exports.h"

namespace flamelet {

Result<Exported> plainSnapshot(const ExportSource& source, const SnapshotHeader& header, const ExportOptions& options);

// Stores the redacted view state only if it gives the same totals as the original. Otherwise it stores a view without
// filters, and says so in `loss`.
Result<Exported> redactedSnapshot(const ExportSource& source, SnapshotHeader header, ViewState state);

} // namespace flamelet
