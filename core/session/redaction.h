#pragma once

#include "export/exported.h"
#include "session/stage.h"

namespace flamelet {

// The stage has the cover's view applied. The snapshot keeps that view only if it still shows the same totals.
Result<Exported> redactedSnapshot(const Content& content, const Warnings& warnings, Cover cover, Stage& stage,
                                  const PatternCompiler& patterns);

} // namespace flamelet
