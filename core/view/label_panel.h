#pragma once

#include "view/study.h"

namespace flamelet {

// JSON for the label explorer: each key's largest values that hold the filter, with their shares of the profile
// and of the function, if one is given, and the selectors that a click leads to.
std::string labelPanel(Study& study, std::string_view function, std::string_view filter);

// JSON for the selector box: what is wrong with the text, and how it could go on.
std::string selectorAdvice(const Profile& profile, std::string_view text, const PatternCompiler& patterns);

} // namespace flamelet
