#pragma once

#include "view/study.h"

namespace flamelet {

// As JSON: how much was sampled when, whatever ranges are chosen, on one track or on one for each side; with the part
// of it that was under a function. The profile has a chronology.
std::string timelineStrip(const Study& study, std::string_view function, const PatternCompiler& patterns);

} // namespace flamelet
