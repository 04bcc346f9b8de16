#pragma once

#include "view/profile_scene.h"

namespace flamelet {

// The one or two pictures that a view state asks for. The second is a sandwich's callers, or the base beside the new.
std::vector<Framing> framingsFor(Study& study, ViewState& state);

} // namespace flamelet
