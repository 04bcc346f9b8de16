#pragma once

#include "findings/findings.h"
#include "view/study.h"

namespace flamelet {

std::string_view wordFor(ScaleKind kind);

// `base 8.3 s, new 12.1 s, scale typical ×0.89`
std::string scaleLine(const Study& study, const Diff& diff);

// What must be said before any row: a large scale, another reading of it, or that noise cannot be told.
std::vector<Finding> diffCaveats(const Study& study, const Diff& diff);

// The caveats and regressions of a diff, or the findings of a single profile.
std::vector<Finding> findingsIn(const Study& study);

void writeJson(JsonWriter& json, const Finding& finding);

} // namespace flamelet
