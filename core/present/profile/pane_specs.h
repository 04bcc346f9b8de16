#pragma once

#include "present/profile/flame_graph.h"

namespace flamelet {

// The one or two panes that a view state asks for. The second is a sandwich's callers, or the base beside the new side.
// For a sandwich, this also selects its function in the state.
std::vector<PaneSpec> paneSpecsFor(ProfilePresenter& presenter, ViewState& state);

} // namespace flamelet
