#include "session/panes.h"

namespace flamelet {

namespace {

// The selected function, or else the hottest; the empty group if there is none.
GroupId functionToOpen(Study& study, const ViewState& state) {
  const CallTree& tree = study.analysis().tree;
  const GroupId selected = study.analysis().grouping.names.find(state.selectedName());
  const auto isCall = [&](NodeId node) { return tree.group[node] == selected && tree.width[node] > 0; };
  if (selected != GroupId::Empty && std::ranges::any_of(parentsFirst(tree.parent), isCall)) return selected;
  return study.functions(1).empty() ? GroupId::Empty : study.functions(1).front().group;
}

} // namespace

// A sandwich's function becomes the selection.
std::vector<Framing> framingsFor(Study& study, ViewState& state) {
  const bool bySelf = state.colorsBySelf;
  if (const GroupId function = state.mode == Mode::Sandwich ? functionToOpen(study, state) : GroupId::Empty;
      function != GroupId::Empty) {
    state.selectedFunction = study.nameOf(function);
    state.selectedFrame.reset();
    state.zoomFrame.reset();
    return {{.part = Part::Callees, .function = function, .colorsBySelf = bySelf},
            {.part = Part::Callers, .function = function, .isInverted = true}};
  }
  if (state.mode == Mode::Time && study.analysis().profile->chronology != Chronology::None)
    return {{.part = Part::InTime}};
  if (state.mode == Mode::Flame && state.isSideBySide && study.diff()) {
    return {{.part = Part::NewSide, .isInverted = state.isInverted},
            {.part = Part::BaseSide, .isInverted = state.isInverted}};
  }
  return {{.isInverted = state.isInverted, .colorsBySelf = bySelf}};
}

} // namespace flamelet
